-- In: a taxonomy, with the item first and its ancestors after it.
-- Out: each item with each of its ancestors, which read `column=value`.
-- The column's name keeps apart levels that share a value.
{% for column in levels %}
SELECT DISTINCT
    CAST({{ item }} AS TEXT) AS item,
    {{ column.last ~ "=" }} || CAST({{ column }} AS TEXT) AS ancestor
FROM {{ taxonomy }}
WHERE {{ item }} IS NOT NULL AND CAST({{ column }} AS TEXT) <> ''
{% if not loop.last %}
UNION ALL
{% endif %}
{% endfor %}
