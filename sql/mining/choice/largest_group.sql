-- In: each group's N, and the gathered baskets.
-- Out: the largest group with its N, its lines, and the ordered pairs of lines that share a basket.
SELECT
    t.group_id,
    t.transactions,
    coalesce(sum(CAST(b.weight AS DECIMAL(19, 0)) * b.size), 0),
    coalesce(sum(CAST(b.weight AS DECIMAL(19, 0)) * (CAST(b.size AS BIGINT) * (b.size - 1))), 0)
FROM (SELECT * FROM {{ thresholds }} ORDER BY transactions DESC, group_id ASC LIMIT 1) AS t
LEFT JOIN (
    SELECT group_id, size, sum(weight) AS weight FROM {{ gathered }} GROUP BY group_id, size
) AS b ON b.group_id = t.group_id
GROUP BY t.group_id, t.transactions
