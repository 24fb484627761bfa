-- In: one slice of the lines. Out: each basket with its codes ascending.
-- One without any is kept only where it is offered the best sellers.
{% from "macros.sql" import in_slice %}
SELECT {{ numbered("l.basket", lines.keys) }}, l.group_id, list_sort(list_distinct(list(d.code))) AS codes
FROM (SELECT * FROM {{ lines.relation }} WHERE group_id IS NOT NULL AND {{ in_slice(slice) }}) AS l
{% if fills %}LEFT {% endif %}JOIN {{ dictionary }} AS d ON d.item = l.item AND d.group_id = l.group_id
GROUP BY l.group_id, {{ numbered("l.basket", lines.keys) }}
