-- In: the items with what their lookups say, and perhaps with what their lines say too.
-- Out: each item with its label and its category.
SELECT
    late.item
{%- for column in columns %},
    CASE WHEN trim(CAST(late.{{ column }} AS TEXT)) <> '' THEN {% if column.last == "label" %}CAST(late.label AS TEXT){% else %}late.{{ column }}{% endif %} END AS {{ column }}
{%- endfor %}
{%- if lines.labelled %}, early.label{% endif %}
{%- if lines.categorized %}, early.category{% endif +%}
FROM {{ late }} AS late
{% if lines.described %}
JOIN {{ lines.described }} AS early ON early.item = late.item
{% endif %}
WHERE late.item IS NOT NULL
