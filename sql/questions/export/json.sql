-- In: any rows. Out: the same in a form that makes valid JSON, on DuckDB.
{% from "questions/export/macros.sql" import as_json %}
SELECT
{% for name, column in columns.items() %}
    {{ as_json(name, column) }} AS {{ name }}{% if not loop.last %},{% endif +%}
{% endfor %}
FROM ({{ rows }}
)
