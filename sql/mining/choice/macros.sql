{% from "macros.sql" import ratio %}

{# Joins each row of c(group_id, n) to s(step) for each of the supports that it reaches. #}
{% macro at_each(supports, thresholds) -%}
JOIN {{ thresholds }} AS t ON t.group_id = c.group_id
CROSS JOIN (
    SELECT unnest([{{ range(supports | length) | list }}]) AS step, unnest([{{ supports }}]) AS support
) AS s
WHERE {{ ratio("c.n", "t.transactions") }} >= s.support
{%- endmacro %}
