-- In: the projected baskets. Out: how many customers have a basket that holds each itemset.
-- Baskets of different customers cannot merge, so here the itemsets of a chunk share a word.
{% from "mining/recount/macros.sql" import chunks, holds %}
WITH {{ chunks(plan) }},
met AS MATERIALIZED (
    SELECT p.unit, p.mask, c.chunk, p.mask & c.used AS seen
    FROM (SELECT DISTINCT unit, mask FROM {{ projected }}) AS p
    JOIN chunks AS c ON c.unit = p.unit
    WHERE {{ holds("p.mask", "c.common") }}
),
held AS (
    SELECT m.chunk, m.seen, bit_or(i.flag) AS flags
    FROM (SELECT DISTINCT chunk, seen FROM met) AS m
    JOIN {{ plan.masks }} AS i ON i.chunk = m.chunk
    WHERE {{ holds("m.seen", "i.mask") }}
    GROUP BY m.chunk, m.seen
),
bought AS (
    SELECT h.chunk, bit_or(h.flags) AS flags, max(p.weight) AS weight
    FROM {{ projected }} AS p
    JOIN (
        SELECT m.unit, m.mask, m.chunk, h.flags FROM met AS m JOIN held AS h ON h.chunk = m.chunk AND h.seen = m.seen
    ) AS h ON h.unit = p.unit AND h.mask = p.mask
    GROUP BY h.chunk, p.customer
)
SELECT i.id, CAST(sum(b.customers) AS BIGINT) AS customers
FROM (SELECT chunk, flags, sum(weight) AS customers FROM bought GROUP BY chunk, flags) AS b
JOIN {{ plan.masks }} AS i ON i.chunk = b.chunk
WHERE (b.flags & i.flag) <> 0
GROUP BY i.id
