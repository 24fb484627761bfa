-- In: some itemsets, and their counts in each set. Out: both counts side by side.
SELECT w.id, coalesce(a.count, 0) AS count_a, coalesce(b.count, 0) AS count_b
FROM {{ wanted }} AS w
LEFT JOIN {{ a }} AS a ON a.id = w.id
LEFT JOIN {{ b }} AS b ON b.id = w.id
