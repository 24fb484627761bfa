-- In: L_{{ k }} and the transactions. Out: a row for each frequent itemset in each of a range of baskets.
{% from "mining/counters/rowwise/macros.sql" import containing %}
WITH frequent AS (
    SELECT * FROM {{ level }}
)
SELECT t1.basket, t1.weight, c.id, c.prefix, c.item_{{ k }} AS item
{{ containing("frequent", k, transactions, baskets) }}
