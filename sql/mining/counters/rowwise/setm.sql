-- In: the frequent itemsets that each basket held in the last pass, and the transactions.
-- Out: the candidates of SETM, a row for each in each of a range of baskets:
-- an itemset that the basket holds, and one of its later items.
{% from "macros.sql" import within %}
{% from "mining/counters/rowwise/macros.sql" import some %}
SELECT x.basket, x.weight, x.id AS p, CAST(NULL AS INTEGER) AS q, later.item
FROM {{ some(held, baskets) }} AS x
JOIN {{ some(transactions, baskets) }} AS later ON later.basket = x.basket AND later.item > x.item
WHERE {{ within("x.id", span) }}
