-- In: the itemsets and the thresholds. Out: those that may be frequent, but have no exact count.
SELECT s.id, s.group_id, s.items
FROM {{ itemsets }} AS s
JOIN {{ thresholds }} AS t ON t.group_id = s.group_id
WHERE NOT s.is_exact AND s.count >= t.min_count
