-- In: the changed baskets. Out: their lines as they are now, of the items that pass the bound.
SELECT l.*
FROM {{ changes.relation }} AS l
JOIN {{ items }} AS i ON i.number = l.item
JOIN {{ steps }} AS s ON s.group_id = i.group_id
WHERE l.weight > 0 AND i.eligible AND coalesce(i.count, i.most) > s.bound
