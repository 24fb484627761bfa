-- In: the items and the thresholds. Out: the highest count of an item to mine, and its group's N.
SELECT i.n, t.transactions
FROM {{ items }} AS i
JOIN {{ thresholds }} AS t ON t.group_id = i.group_id
WHERE i.eligible AND i.n > 0
ORDER BY i.n DESC
LIMIT 1
