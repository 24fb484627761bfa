-- In: C_{{ k }} and the transactions. Out: each candidate's count in a range of baskets.
{% from "mining/counters/rowwise/macros.sql" import containing %}
WITH candidates AS (
    SELECT * FROM {{ candidates }}
)
SELECT c.p, c.q, c.item_{{ k }} AS item, CAST(sum(t1.weight) AS BIGINT) AS n
{{ containing("candidates", k, transactions, baskets) }}
GROUP BY c.p, c.q, c.item_{{ k }}
