-- In: the lines and the taxonomy. Out: a row if some item has two ancestors that may share an itemset,
-- as when it stands on two rows of the taxonomy.
WITH above AS (
    SELECT item, other FROM {{ lines.related }} WHERE item IN (SELECT leaf FROM {{ lines.relation }})
)
SELECT 1
FROM above AS x
JOIN above AS y ON y.item = x.item AND y.other < x.other
WHERE NOT EXISTS (SELECT 1 FROM {{ lines.related }} AS r WHERE r.item = x.other AND r.other = y.other)
    AND NOT EXISTS (SELECT 1 FROM {{ lines.related }} AS r WHERE r.item = y.other AND r.other = x.other)
LIMIT 1
