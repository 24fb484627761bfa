-- In: the codes. Out: the codes that an item puts in a basket: its own, and its ancestors'.
{% from "questions/macros.sql" import group_key %}
WITH meant AS (
    SELECT group_id, {% if as_text %}CAST(item AS TEXT){% else %}item{% endif %} AS item, code FROM {{ codes }}
{% if stored.ancestors %}
    UNION
    SELECT c.group_id, a.item, c.code
    FROM {{ stored.ancestors }} AS a
    JOIN {{ codes }} AS c ON c.item = a.other
{% endif %}
)
SELECT m.item, m.code{% if grouped %}, {{ group_key("g.segment") }} AS group_key{% endif +%}
FROM meant AS m
JOIN {{ stored.groups }} AS g ON g.group_id = m.group_id
