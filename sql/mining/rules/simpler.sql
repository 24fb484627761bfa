-- In: rules, each with a part of its left side to test it against, and the links.
-- Out: the same with one item less in that part, and whether that simpler rule is as confident.
-- A simpler rule that does not hold is less confident, and need not be looked up.
SELECT
    t.antecedent,
    t.consequent,
    t.count,
    t.antecedent_count,
    l.subset AS part,
    l.position,
    -- Cross-multiplied in whole numbers, so that equal confidences are equal.
    coalesce(
        CAST(s.count AS DECIMAL(19, 0)) * CAST(t.antecedent_count AS DECIMAL(19, 0))
            >= CAST(t.count AS DECIMAL(19, 0)) * CAST(s.antecedent_count AS DECIMAL(19, 0)),
        FALSE
    ) AS beaten
{% if tested %}
FROM {{ tested }} AS t
JOIN {{ links }} AS l ON l.itemset = t.part AND l.position >= t.position
{% else %}
FROM {{ rules }} AS t
JOIN {{ links }} AS l ON l.itemset = t.antecedent
{% endif %}
LEFT JOIN {{ rules }} AS s ON s.antecedent = l.subset AND s.consequent = t.consequent
{% if tested %}
WHERE NOT EXISTS (
    SELECT 1 FROM {{ tested }} AS b WHERE b.beaten AND b.antecedent = t.antecedent AND b.consequent = t.consequent
)
{% endif %}
