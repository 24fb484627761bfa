-- In: the items. Out: the count of the commonest of the named ones that the run could use.
-- An item that was not counted is in no more baskets than it has lines.
{% from "macros.sql" import among %}
SELECT coalesce(max({% if shape.with_lines %}coalesce(count, lines){% else %}count{% endif %}), 0) FROM {{ items }} WHERE eligible AND {{ among("item", names) }}
