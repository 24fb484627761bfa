-- In: the lines. Out: the highest mark, if any line has one. Not every type has a max().
SELECT CAST(last_mark AS TEXT)
FROM (SELECT mark AS last_mark FROM {{ lines.relation }} WHERE mark IS NOT NULL ORDER BY mark DESC LIMIT 1) AS highest
