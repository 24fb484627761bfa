-- In: rows that hold a basket each: as a list, as text with separators, or an item to a column.
-- Out: the same rows in the same order, with the items as a list without NULLs.
{% from "sources/macros.sql" import about_basket %}
{% from "sources/cells.sql" import inside_brackets, is_enclosed %}
{% set column, kind = cells[0] %}
SELECT
{{ about_basket(origin, basket, carried, weight, marked) -}}
{% if origin.listed_as %}
    {{ column }} AS items
{% elif separator %}
{% set unit = "\x1f" %}
{% set between = "['\"]? *" ~ separator_pattern ~ " *['\"]?|^ *['\"]|['\"] *$" %}
    list_filter(
        CASE
            WHEN {{ is_enclosed(column) }} THEN coalesce(
{% if separator.strip() == "," and origin.ordered %}
                -- The reader of files knows Python's quoting, as in ['salt, fine', "baker's yeast"].
                TRY_CAST('[' || {{ inside_brackets(column) }} || ']' AS TEXT[]),
{% endif %}
                string_split(regexp_replace({{ inside_brackets(column) }}, {{ between }}, {{ unit }}, 'g'), {{ unit }})
            )
            ELSE string_split({{ column }}, {{ separator }})
        END,
        lambda part: trim(part) <> ''
    ) AS items
{% elif kind == "list" %}
    list_filter({{ column }}, lambda part: part IS NOT NULL) AS items
{% else %}
    list_filter([
{% for column, kind in cells %}
        {% if one_type and kind != "text" %}{{ column }}{% else %}nullif(CAST({{ column }} AS TEXT), ''){% endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
    ], lambda part: part IS NOT NULL{% if padding %} AND part <> {{ padding }}{% endif %}) AS items
{% endif %}
FROM {{ rows }}
