-- In: rows of attributes, and the ranges of the number columns that are cut.
-- Out: the same rows in the same order, each with its filled cells as a list of `column=value`.
{% from "sources/macros.sql" import about_basket, counted %}
SELECT
{{ about_basket(origin, basket, carried, weight, marked) }}    list_filter([
{% for column, kind in cells %}
{% if column.last in cuts %}
        CASE
            WHEN NOT ({{ counted(origin, marked) }}) THEN NULL
{% for range in cuts[column.last].ranges %}
            WHEN CAST({{ cuts[column.last].number }} AS DOUBLE) <= {{ range.highest }} THEN {{ column.last ~ "=" ~ range.text }}
{% endfor %}
        END
{%- else %}
        {{ column.last ~ "=" }} || CAST({{ column }} AS TEXT)
{%- endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
    ], lambda part: part IS NOT NULL) AS items
FROM {{ rows }}
