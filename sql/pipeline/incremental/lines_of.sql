-- In: all the lines, and some items. Out: the lines of those items, with groups and items as numbers.
SELECT {{ numbered("l.basket", lines.keys) }}, i.group_id AS segment, l.times AS weight, i.number AS item
FROM {{ lines.relation }} AS l
JOIN {{ items }} AS i ON i.item = l.item{% if lines.grouped %} AND i.group_id = l.group_id{% endif %}
