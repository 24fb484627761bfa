-- In: the lines. Out: those that belong to a basket, with their group. Without --by there is one group.
SELECT
    l.*,
    {% if segments %}coalesce(s.group_id, 1){% else %}1{% endif %} AS group_id,
    {% if lines.weighted %}CAST(l.weight AS BIGINT){% else %}1{% endif %} AS times
FROM {{ lines.relation }} AS l
{% if segments %}
LEFT JOIN {{ segments }} AS s ON s.segment = l.segment
{% endif %}
WHERE TRUE{% for key in range(1, lines.keys + 1) %} AND l.basket_{{ key }} IS NOT NULL{% endfor +%}
