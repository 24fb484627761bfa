-- In: lines whose item is a lookup's key, and the item of each key. Out: the lines with their items.
SELECT {% for column in others %}l.{{ column }}, {% endfor %}k.item
FROM {{ lines.relation }} AS l
LEFT JOIN {{ keys }} AS k ON k.item_key = l.item
