-- In: the baskets, their items and their codes. Out: each tested basket with its number of turns,
-- of codes on offer, and of those that have a turn.
SELECT b.kind, b.group_id, b.weight, m.turns, coalesce(h.size, 0) AS size, coalesce(h.hidden, 0) AS hidden
FROM {{ baskets }} AS b
JOIN (SELECT kind, max(turn) AS turns FROM {{ members }} GROUP BY kind) AS m ON m.kind = b.kind
LEFT JOIN (
    SELECT kind, count(*) AS size, count(CASE WHEN turn > 0 THEN 1 END) AS hidden
    FROM {{ held }}
    WHERE place IS NOT NULL
    GROUP BY kind
) AS h ON h.kind = b.kind
