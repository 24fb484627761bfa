-- In: rules and their p-values. Out: those that pass Holm's step-down test within their group.
-- The smallest of m p-values must be at most alpha / m, the next alpha / (m - 1), up to the first miss.
WITH steps AS (
    SELECT
        *,
        p_value <= {{ alpha }} / sum(rules) OVER (PARTITION BY group_id ORDER BY p_value DESC) AS passes
    FROM {{ tests }}
),
misses AS (
    SELECT group_id, min(p_value) AS p_value FROM steps WHERE NOT passes GROUP BY group_id
)
SELECT r.*, t.p_value
FROM {{ rules }} AS r
JOIN {{ tests }} AS t
    ON t.group_id = r.group_id
    AND t.count = r.count
    AND t.antecedent_count = r.antecedent_count
    AND t.consequent_count = r.consequent_count
LEFT JOIN misses AS m ON m.group_id = t.group_id
WHERE t.p_value < coalesce(m.p_value, 2)
