-- In: a file's rows. Out: a row if one of the columns has an empty cell.
{% from "sources/macros.sql" import counted %}
SELECT 1
FROM {{ origin.relation }}
WHERE {{ counted(origin, false) }} AND (FALSE{% for column in columns %} OR {{ column }} IS NULL{% endfor %})
LIMIT 1
