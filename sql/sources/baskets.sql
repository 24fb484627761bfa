-- In: rows that hold a basket each: as a list, as text with separators, or an item to a column.
-- Out: the same rows in the same order, with the items as a list without NULLs.
{% from "sources/macros.sql" import about_basket %}
{% set column, kind = cells[0] %}
SELECT
{{ about_basket(origin, basket, segment, weight, marked) -}}
{% if origin.listed_as %}
    {{ column }} AS items
{% elif separator == "," and origin.untyped %}
    list_filter(
        coalesce(
            -- pandas and DuckDB write a list to a CSV file as ['milk', 'tea'] or [milk, tea].
            CASE WHEN {{ column }} LIKE '[%]' THEN TRY_CAST({{ column }} AS TEXT[]) END,
            string_split({{ column }}, ',')
        ),
        lambda part: trim(part) <> ''
    ) AS items
{% elif separator %}
    list_filter(string_split({{ column }}, {{ separator }}), lambda part: trim(part) <> '') AS items
{% elif kind == "list" %}
    list_filter({{ column }}, lambda part: part IS NOT NULL) AS items
{% else %}
    list_filter([
{% for column, kind in cells %}
        {% if one_type and kind != "text" %}{{ column }}{% else %}nullif(CAST({{ column }} AS TEXT), ''){% endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
    ], lambda part: part IS NOT NULL) AS items
{% endif %}
FROM {{ rows }}
