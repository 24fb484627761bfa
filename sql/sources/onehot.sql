-- In: rows with a column for each item. Out: the same rows in the same order, each with the
-- names of the columns that are true or above 0. Any other text is listed as a complaint.
{% from "sources/macros.sql" import about_basket %}
{% from "sources/cells.sql" import item_if_true %}
SELECT
{{ about_basket(origin, basket, carried, weight, marked) }}    list_filter(
{% if cells[0][1] == "list" %}
{# A row of a matrix, whose items have only their numbers. #}
        generate_series(1, len({{ cells[0][0] }})),
        lambda place: regexp_matches(lower(CAST({{ cells[0][0] }}[place] AS TEXT)), '^(true|[0.]*[1-9])')
{% elif origin.untyped and one_type %}
{# One test for all cells: DuckDB would take long to plan thousands of them. #}
{% set name %}[{{ cells | map("first") | map(attribute="last") | list }}][place]{% endset %}
        list_transform([{{ cells | map("first") | list }}], lambda cell, place:
{{ item_if_true("cell" | safe, name) }}),
        lambda part: part IS NOT NULL
{% else %}
        [
{% for column, kind in cells %}
{% if kind == "boolean" %}
        CASE WHEN {{ column }} THEN {{ column.last }} END
{%- elif kind == "integer" %}
        CASE WHEN {{ column }} > 0 THEN {{ column.last }} END
{%- elif kind == "fraction" %}
        CASE WHEN {{ column }} > 0 AND CAST({{ column }} AS DOUBLE) <> CAST('NaN' AS DOUBLE) THEN {{ column.last }} END
{%- else %}
{{ item_if_true(column, column.last) }}
{%- endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
        ],
        lambda part: part IS NOT NULL
{% endif %}
    ) AS items
FROM {{ rows }}
