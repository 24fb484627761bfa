-- Each rule in two sets of baskets: a is --where, and b is --against. A measure that would be 0/0 is NULL.
{% from "store/macros.sql" import segment, words %}
WITH measured AS (
    SELECT
{% for set in ("a" | safe, "b" | safe) %}
        CAST(r.count_{{ set }} AS DOUBLE) / nullif(n.baskets_{{ set }}, 0) AS support_{{ set }},
        CAST(r.count_{{ set }} AS DOUBLE) / nullif(r.antecedent_count_{{ set }}, 0) AS confidence_{{ set }},
        CAST(r.count_{{ set }} AS DOUBLE) * n.baskets_{{ set }}
            / nullif(CAST(r.antecedent_count_{{ set }} AS DOUBLE) * r.consequent_count_{{ set }}, 0) AS lift_{{ set }},
{% endfor %}
        r.*
    FROM {{ tested }} AS r
    JOIN {{ sizes }} AS n ON n.group_id = r.group_id
),
sides AS (
    SELECT i.*, {{ words("i", shape) }} AS words FROM {{ stored.itemsets }} AS i
)
SELECT
    {{ segment(shape.by) }}lhs.items AS antecedent,
    rhs.items AS consequent,
{% for column in ("count", "antecedent_count", "support", "confidence", "lift") %}
    r.{{ column | safe }}_a,
    r.{{ column | safe }}_b,
{% endfor %}
    r.confidence_b - r.confidence_a AS change,
    r.p_value,
    r.changed,
{% if shape.labelled %}
    lhs.labels AS antecedent_labels,
    rhs.labels AS consequent_labels,
{% endif %}
    lhs.words || ' => ' || rhs.words AS rule
FROM measured AS r
JOIN sides AS lhs ON lhs.id = r.antecedent
JOIN sides AS rhs ON rhs.id = r.consequent
{% if shape.by %}
JOIN {{ stored.groups }} AS g ON g.group_id = r.group_id
{% endif %}
