-- In: the rules with their p-values. Out: the same, with `changed` where Holm's step-down test passes.
-- The smallest of m p-values must be below alpha / m, the next alpha / (m - 1), up to the first miss.
WITH steps AS (
    SELECT p_value, rank() OVER (ORDER BY p_value) AS step FROM {{ tested }} WHERE p_value < {{ alpha }}
),
first_miss AS (
    SELECT coalesce(min(p_value), {{ alpha }}) AS p_value
    FROM steps
    WHERE p_value * ({{ tested.rows + 1 }} - step) >= {{ alpha }}
)
SELECT
    t.group_id,
    t.antecedent,
    t.consequent,
{% for column in ("count", "antecedent_count", "consequent_count") %}
    t.{{ column | safe }}_a,
    t.{{ column | safe }}_b,
{% endfor %}
    t.p_value,
    t.p_value < m.p_value AS changed
FROM {{ tested }} AS t
CROSS JOIN first_miss AS m
