-- In: rows, and a lookup that has each key once. Out: every row once, with the lookup's columns.
{% from "sources/join/macros.sql" import key %}
SELECT r.*, l.*
FROM {{ rows }} AS r
{% if not inner %}LEFT {% endif %}JOIN {{ lookup }} AS l ON
{% for ours, theirs, comparison in pairs %}
    {% if not loop.first %}AND {% endif %}{{ key(ours, comparison) }} = {{ key(theirs, comparison) }}
{% endfor %}
