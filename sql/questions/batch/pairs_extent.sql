-- In: the pairs. Out: how many partners the items of a basket like those that were mined have.
SELECT coalesce(sum(CAST(i.count AS DOUBLE)), 0) / (SELECT sum(transactions) FROM {{ stored.groups }})
FROM {{ pairs }} AS p
JOIN {{ codes }} AS c ON c.code = p.code
JOIN {{ stored.all_items }} AS i ON i.group_id = c.group_id AND i.item = c.item
