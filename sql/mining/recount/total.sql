-- In: rows that each add to one itemset's value. Out: each itemset's value.
SELECT id, sum(value) AS value FROM {{ rows }} GROUP BY id
