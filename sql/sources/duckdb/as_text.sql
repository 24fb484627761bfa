-- In: a taxonomy file. Out: its rows as text, with '' for an empty cell, which any engine can type.
{% from "sources/macros.sql" import counted %}
SELECT
{% for column in columns %}
    coalesce(CAST({{ column }} AS VARCHAR), '') AS {{ column }}{% if not loop.last %},{% endif +%}
{% endfor %}
FROM {{ origin.relation }} AS r
WHERE {{ counted(origin, false) }} AND r.{{ columns[0] }} IS NOT NULL
