-- In: L_1, and the numbered items. Out: each frequent item's number and its id.
SELECT i.number, s.id
FROM {{ singles }} AS s
JOIN {{ items }} AS i ON i.group_id = s.group_id AND i.item = s.value_1
