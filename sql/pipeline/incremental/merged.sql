-- In: the kept itemsets, their counts' changes, and what was found in the changed baskets.
-- Out: every itemset that may be above the new bound, with its count or the most that it can be.
SELECT k.items, k.count + coalesce(c.count, 0) AS count, k.is_exact
FROM {{ kept }} AS k
LEFT JOIN {{ changes }} AS c ON c.id = k.id
UNION ALL
SELECT f.items, s.bound_before + f.count, s.bound_before = 0
FROM {{ found }} AS f
JOIN {{ items }} AS i ON i.number = f.items[1]
JOIN {{ steps }} AS s ON s.group_id = i.group_id
WHERE NOT EXISTS (SELECT 1 FROM {{ kept }} AS k WHERE k.items = f.items)
