-- In: the projected baskets. Out: how many hold each itemset.
{% from "mining/recount/macros.sql" import chunks, holds %}
WITH {{ chunks(plan) }},
-- The itemsets of a chunk differ in few slots, so most rows look the same to them.
merged AS (
    SELECT c.chunk, p.mask & c.used AS mask, sum(p.weight) AS weight
    FROM {{ projected }} AS p
    JOIN chunks AS c ON c.unit = p.unit
    WHERE {{ holds("p.mask", "c.common") }}
    GROUP BY c.chunk, p.mask & c.used
)
SELECT i.id, CAST(sum(m.weight) AS BIGINT) AS count
FROM merged AS m
JOIN {{ plan.masks }} AS i ON i.chunk = m.chunk
WHERE {{ holds("m.mask", "i.mask") }}
GROUP BY i.id
