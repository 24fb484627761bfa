-- In: the items, and the doubtful itemsets. Out: the items of those, and the items whose count
-- the result must give although it is not known.
SELECT i.*
FROM {{ items }} AS i
JOIN {{ thresholds }} AS t ON t.group_id = i.group_id
LEFT JOIN (
    SELECT DISTINCT number FROM (SELECT unnest(items) AS number FROM {{ doubtful }}) AS members
) AS d ON d.number = i.number
WHERE d.number IS NOT NULL OR (i.count IS NULL AND i.most >= t.min_count)
