-- In: each method's hits in a slice of the baskets; those of the best sellers are found here.
-- Out: how many baskets of each group had each outcome.
WITH sellers AS (
    SELECT kind, count(*) AS hits
    FROM (
        SELECT h.kind, h.turn, h.place - row_number() OVER (PARTITION BY h.kind ORDER BY h.place ASC) AS ahead
        FROM {{ held }} AS h
        JOIN {{ sizes }} AS s ON s.kind = h.kind
        WHERE h.place <= {{ k }} + s.size
    ) AS placed
    WHERE turn > 0 AND ahead < {{ k }}
    GROUP BY kind
),
outcomes AS (
    SELECT
        s.group_id,
        s.weight,
        s.turns,
        coalesce(r.hits, 0) AS rules,
        coalesce(p.hits, 0) AS pairs,
        coalesce(b.hits, 0) AS bestsellers,
        bit_count(CAST(coalesce(r.covered, 0) AS BIGINT) & ((CAST(2 AS BIGINT) << s.turns) - 2)) AS ruled,
        -- A list that is filled up is empty only where the basket holds every item.
        CASE WHEN s.size < stock.items THEN s.turns ELSE s.hidden END AS filled
    FROM {{ sizes }} AS s
    LEFT JOIN {{ rules }} AS r ON r.kind = s.kind
    LEFT JOIN {{ pairs }} AS p ON p.kind = s.kind
    LEFT JOIN sellers AS b ON b.kind = s.kind
    LEFT JOIN (SELECT group_id, max(place) AS items FROM {{ codes }} GROUP BY group_id) AS stock ON stock.group_id = s.group_id
)
SELECT group_id, turns, rules, pairs, bestsellers, ruled, filled, CAST(sum(weight) AS BIGINT) AS baskets
FROM outcomes
GROUP BY group_id, turns, rules, pairs, bestsellers, ruled, filled
