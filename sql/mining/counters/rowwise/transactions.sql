-- In: the baskets and L_1. Out: the transactions table: a row for each frequent item of each basket.
{% from "ids.sql" import unique_id %}
WITH numbered AS (
    SELECT {{ unique_id() }} - 1 AS basket, base, items, weight FROM {{ baskets }}
)
SELECT b.basket, s.id AS item, b.weight
FROM (SELECT basket, base, weight, unnest(items) AS code FROM numbered) AS b
JOIN {{ singles }} AS s ON s.root = b.base + b.code
