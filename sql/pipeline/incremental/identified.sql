-- In: itemsets, and the numbered items. Out: the itemsets, each with an id and its group.
{% from "ids.sql" import unique_id %}
SELECT {{ unique_id() }} AS id, i.group_id, s.items, s.count, s.is_exact
FROM {{ itemsets }} AS s
JOIN {{ items }} AS i ON i.number = s.items[1]
