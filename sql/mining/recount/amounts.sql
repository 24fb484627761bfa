-- In: one slice of the lines, and L_1. Out: the value of each frequent item in each basket.
{% from "macros.sql" import in_slice %}
{% set keys = numbered("l.basket", lines.keys) %}
WITH amounts AS (
    SELECT {{ keys }}, s.id, {% if overlapping %}l.leaf, {% endif %}coalesce(sum(l.value * l.times), 0) AS value
    FROM (SELECT * FROM {{ lines.relation }} WHERE {{ in_slice(slice) }}) AS l
    JOIN {{ singles }} AS s ON s.value_1 = l.item AND s.group_id = l.group_id
    GROUP BY {{ keys }}, s.id{% if overlapping %}, l.leaf{% endif +%}
)
SELECT
    dense_rank() OVER (ORDER BY {{ keys }}) AS basket,
{% if overlapping %}
    -- Every frequent item that this line counts towards.
    list(l.id) OVER (PARTITION BY {{ keys }}, l.leaf) AS under,
{% endif %}
    l.id,
    l.value
FROM amounts AS l
