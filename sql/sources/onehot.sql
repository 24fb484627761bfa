-- In: rows with a column for each item. Out: the same rows in the same order, each with the
-- names of the columns that are true or above 0. Any other text is listed as a complaint.
{% from "sources/macros.sql" import about_basket %}
{# The usual spellings come first, to spare most cells the patterns. #}
{% macro from_text(cell, name) %}
        CASE
            WHEN {{ cell }} = '0' THEN NULL
            WHEN {{ cell }} = '1' THEN {{ name }}
            WHEN {{ cell }} IS NULL OR {{ cell }} = 'False' OR {{ cell }} = 'FALSE' OR {{ cell }} = 'false' OR {{ cell }} = '0.0' THEN NULL
            WHEN regexp_matches(lower({{ cell }}), '^ *(true|t|yes|y|x|[0-9.,]*[1-9][0-9.,]*) *$') THEN {{ name }}
            WHEN NOT regexp_matches(lower({{ cell }}), '^ *(false|f|no|n|na|n/a|nan|null|[?]|[0.,]*|-[0-9.,]*) *$')
                THEN 'column ' || {{ name }} || ' holds ' || {{ cell }}
        END
{%- endmacro %}
SELECT
{{ about_basket(origin, basket, segment, weight, marked) }}    list_filter(
{% if origin.untyped %}
{# One test for all cells: DuckDB would take long to plan thousands of them. #}
{% set name %}[{{ cells | map("first") | map(attribute="last") | list }}][place]{% endset %}
        list_transform([{{ cells | map("first") | list }}], lambda cell, place:
{{ from_text("cell" | safe, name) }}),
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
{{ from_text(column, column.last) }}
{%- endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
        ],
{% endif %}
        lambda part: part IS NOT NULL
    ) AS items
FROM {{ rows }}
