-- In: what the rules offer. Out: for each basket, the hidden items that fewer than k others beat,
-- and a bit for each turn in which anything is offered.
WITH hidden AS (
    SELECT kind, turn, offer FROM {{ offered }} WHERE turn > 0
),
beaten AS (
    SELECT o.kind, h.turn
    FROM (SELECT * FROM {{ offered }} WHERE turn IS NULL) AS o
    JOIN hidden AS h ON h.kind = o.kind
    WHERE o.offer < h.offer AND (o.marks >> h.turn) & 1 = 0
    GROUP BY o.kind, h.turn
    HAVING count(DISTINCT o.code) >= {{ k }}
)
SELECT
    o.kind,
    count(CASE WHEN o.turn > 0 THEN 1 END) - coalesce(min(b.turns), 0) AS hits,
    coalesce(bit_or(1 << o.turn), 0) | ~coalesce(bit_and(o.marks), -1) AS covered
FROM {{ offered }} AS o
LEFT JOIN (SELECT kind, count(*) AS turns FROM beaten GROUP BY kind) AS b ON b.kind = o.kind
GROUP BY o.kind
