-- In: the taxonomy's related pairs. Out: the same, in the items' numbers.
SELECT x.number AS item, y.number AS other
FROM {{ related }} AS r
JOIN {{ items }} AS x ON x.item = r.item
JOIN {{ items }} AS y ON y.item = r.other AND y.group_id = x.group_id
