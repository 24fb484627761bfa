-- In: the frequent itemsets, and the prices. Out: the values that need no look at the baskets.
SELECT id, value FROM {{ prices }}
UNION ALL
SELECT m.id, m.count * sum(p.price)
FROM (SELECT id, group_id, length, count, unnest(items) AS item FROM {{ itemsets }} WHERE length > 1) AS m
JOIN {{ prices }} AS p ON p.group_id = m.group_id AND p.item = m.item
WHERE p.price IS NOT NULL
GROUP BY m.id, m.length, m.count
HAVING count(*) = m.length
