-- In: one slice of the lines to test on, and the lines that the run mined, if it is their source too.
-- Out: the baskets, numbered, each with whether the run had any line of it.
{% from "ids.sql" import unique_id %}
{% from "macros.sql" import in_slice %}
{% set keys = range(1, lines.keys + 1) %}
WITH tested AS (
    SELECT
        {{ numbered("basket", lines.keys) }},
        group_id,
        {% if lines.weighted %}CAST(min(weight) AS BIGINT){% else %}1{% endif %} AS weight
    FROM {{ lines.relation }}
    WHERE {{ in_slice(slice) }}{% if lines.weighted %} AND weight > 0{% endif +%}
    GROUP BY {{ numbered("basket", lines.keys) }}, group_id{% if lines.grouped %}, segment{% endif +%}
){% if mined %},
seen AS (
    SELECT DISTINCT {{ numbered("m.basket", lines.keys) }}, m.group_id
    FROM (SELECT * FROM {{ mined.relation }} WHERE {{ in_slice(slice) }}) AS m
    JOIN tested AS t ON t.group_id = m.group_id{% for key in keys %} AND t.basket_{{ key }} = m.basket_{{ key }}{% endfor +%}
){% endif +%}
SELECT {{ unique_id() }} AS kind, t.*, {% if mined %}s.group_id IS NOT NULL{% else %}FALSE{% endif %} AS was_mined
FROM tested AS t
{% if mined %}
LEFT JOIN seen AS s ON s.group_id = t.group_id{% for key in keys %} AND s.basket_{{ key }} = t.basket_{{ key }}{% endfor +%}
{% endif %}
