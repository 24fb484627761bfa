-- In: L_{{ k - 1 }} and the transactions. Out: the candidates of AIS with their counts, in a range of baskets.
-- Each frequent itemset found in a basket is extended by the basket's later items. No row is kept.
{% from "macros.sql" import within %}
{% from "mining/counters/rowwise/macros.sql" import containing, some %}
WITH frequent AS (
    SELECT * FROM {{ level }} WHERE {{ within("id", span) }}
)
SELECT c.id AS p, CAST(NULL AS INTEGER) AS q, later.item, CAST(sum(t1.weight) AS BIGINT) AS n
{{ containing("frequent", k - 1, transactions, baskets) }}
JOIN {{ some(transactions, baskets) }} AS later ON later.basket = t1.basket AND later.item > c.item_{{ k - 1 }}
GROUP BY c.id, later.item
