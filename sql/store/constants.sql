-- Out: rows that describe the run itself.
{% for row in rows %}
SELECT
{% for column, type in columns.items() %}
    CAST({% if type.endswith("[]") %}[{{ row[column.last] }}]{% else %}{{ row[column.last] }}{% endif %} AS {{ type }}) AS {{ column }}{% if not loop.last %},{% endif +%}
{% endfor %}
{% if not loop.last %}
UNION ALL
{% endif %}
{% endfor %}
