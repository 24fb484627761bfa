-- In: L_1, and the taxonomy's related values. Out: the related pairs of frequent items, as ids.
SELECT
    least(x.id, y.id) AS earlier,
    greatest(x.id, y.id) AS later,
    x.group_id,
    least(x.value_1, y.value_1) AS value_1,
    greatest(x.value_1, y.value_1) AS value_2
FROM {{ related }} AS r
JOIN {{ singles }} AS x ON x.value_1 = r.item
JOIN {{ singles }} AS y ON y.value_1 = r.other AND y.group_id = x.group_id
