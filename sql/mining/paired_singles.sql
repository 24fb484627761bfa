-- In: L_1, and L_2 if there is one. Out: the items that are a subset of some pair.
SELECT *
FROM {{ singles }}
{% if pairs %}
WHERE id IN (SELECT item_1 FROM {{ pairs }} UNION SELECT item_2 FROM {{ pairs }})
{% else %}
WHERE FALSE
{% endif %}
