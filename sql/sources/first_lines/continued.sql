-- In: a file's rows, with each basket's id on its first line only. Out: the id on all its lines.
{% from "sources/macros.sql" import counted %}
SELECT * REPLACE (
{% for key in keys %}
    last_value(CASE WHEN {{ counted(origin, false) }} THEN {{ key }} END IGNORE NULLS) OVER (ROWS UNBOUNDED PRECEDING) AS {{ key }}{% if not loop.last %},{% endif +%}
{% endfor %}
)
FROM {{ origin.relation }}
