-- In: a lookup or a taxonomy. Out: the values that the run needs, so that it is read only once.
{% from "sources/macros.sql" import counted %}
SELECT
{% for name, value in columns.items() %}
    {{ value }} AS {{ name }}{% if not loop.last %},{% endif +%}
{% endfor %}
FROM {{ origin.relation }}
WHERE {{ counted(origin, false) }}
