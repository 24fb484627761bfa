-- In: L_1. Out: for each run of {{ step }} roots, its highest code and its share of the pairs to count.
-- A root is paired with the commoner items, so its work grows with their total count.
WITH work AS (
    SELECT
        s.root,
        s.code,
        CAST(s.n AS DOUBLE) / t.transactions
            * (sum(s.n) OVER (PARTITION BY s.group_id ORDER BY s.code) - s.n) AS pairs
    FROM {{ singles }} AS s
    JOIN {{ thresholds }} AS t ON t.group_id = s.group_id
)
SELECT min(root), max(root) + 1, max(code) + 1, sum(pairs)
FROM work
GROUP BY root - root % {{ step }}
ORDER BY 1
