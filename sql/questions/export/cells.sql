-- In: any rows. Out: spreadsheet cells, on DuckDB: numbers, booleans and text, with lists as JSON arrays.
-- Text that matches `formula`, if given, gets a leading apostrophe. A negative number is no formula.
{% from "questions/export/macros.sql" import as_json %}
SELECT
{% for name, column in columns.items() %}
{% if column.kind == "list" %}
    CAST(to_json({{ as_json(name, column) }}) AS TEXT)
{%- elif column.kind in ("integer", "fraction", "boolean") %}
    {{ name }}
{%- else %}
{% if formula %}
    CASE
        WHEN regexp_full_match(CAST({{ name }} AS TEXT), '-\d+(\.\d+)?') THEN ''
        WHEN regexp_matches(CAST({{ name }} AS TEXT), {{ formula }}) THEN ''''
        ELSE ''
    END ||
{% endif %}
    CAST({{ name }} AS TEXT)
{%- endif %} AS {{ headings[loop.index0] }}{% if not loop.last %},{% endif +%}
{% endfor %}
FROM ({{ rows }}
)
