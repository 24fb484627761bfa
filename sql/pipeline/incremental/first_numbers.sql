-- In: the items, and L_1 of the reserve. Out: the items, numbered so that those in L_1 have their ids.
SELECT
    i.group_id,
    i.item,
    CAST(row_number() OVER (ORDER BY s.id NULLS LAST) - 1 AS INTEGER) AS number,
    i.n AS count,
    i.eligible
FROM {{ items }} AS i
LEFT JOIN {{ singles }} AS s ON s.group_id = i.group_id AND s.code = i.code
