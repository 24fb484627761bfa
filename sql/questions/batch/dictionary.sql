-- In: the codes. Out: the codes that a line's item puts in its basket: its own, and its ancestors'.
WITH meant AS (
    SELECT group_id, item, code FROM {{ codes }}
{% if stored.ancestors %}
    UNION
    SELECT c.group_id, a.item, c.code
    FROM {{ stored.ancestors }} AS a
    JOIN {{ codes }} AS c ON c.item = a.other
{% endif %}
)
{% if readings %}
SELECT m.group_id, r.item, m.code FROM meant AS m JOIN {{ readings }} AS r ON r.spelling = CAST(m.item AS TEXT)
UNION
SELECT m.group_id, r.item, m.code FROM meant AS m JOIN {{ readings }} AS r ON r.value = m.item
{% else %}
SELECT * FROM meant
{% endif %}
