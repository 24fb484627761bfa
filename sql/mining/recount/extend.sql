-- In: the value of each itemset of L_{{ k - 1 }} in each basket that holds it. Out: the same for L_{{ k }}.
{% if overlapping %}
-- A line may lie under two ancestors of one itemset, and still counts once.
SELECT
    h.basket,
    l.id,
    h.value + sum(CASE
{% for i in range(1, k) %}
        WHEN list_contains(a.under, l.item_{{ i }}) THEN 0
{% endfor %}
        ELSE a.value
    END) AS value
FROM (SELECT basket, id, sum(value) AS value FROM {{ held }} GROUP BY basket, id) AS h
{% else %}
SELECT h.basket, l.id, h.value + a.value AS value
FROM {{ held }} AS h
{% endif %}
JOIN {{ level }} AS l ON l.prefix = h.id
JOIN {{ amounts }} AS a ON a.basket = h.basket AND a.id = l.item_{{ k }}
{% if overlapping %}
GROUP BY h.basket, l.id, h.value
{% endif %}
