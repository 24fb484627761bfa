-- In: the distinct items sold, and their ancestors. Out: how many items there are, and how many have none.
SELECT count(*), count(*) - count(known.item)
FROM {{ sold }} AS s
LEFT JOIN (SELECT DISTINCT item FROM {{ ancestors }}) AS known ON known.item = CAST(s.item AS TEXT)
