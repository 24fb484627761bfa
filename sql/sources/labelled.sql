-- In: the lines, and the names that the file itself gives. Out: each item with its name as label.
SELECT i.item, n.label
FROM (SELECT DISTINCT item FROM {{ lines.relation }} WHERE item IS NOT NULL) AS i
LEFT JOIN {{ labels }} AS n ON n.item = i.item
