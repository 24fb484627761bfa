-- In: the projected baskets. Out: each itemset's value, in which a line counts once.
{% from "mining/recount/macros.sql" import chunks, holds %}
WITH {{ chunks(plan) }},
merged AS (
    SELECT c.chunk, p.mask & c.used AS mask, p.under & c.used AS under, sum(p.amount) AS amount
    FROM {{ projected }} AS p
    JOIN chunks AS c ON c.unit = p.unit
    WHERE {{ holds("p.mask", "c.common") }}
    GROUP BY c.chunk, p.mask & c.used, p.under & c.used
)
SELECT i.id, sum(m.amount) AS value
FROM merged AS m
JOIN {{ plan.masks }} AS i ON i.chunk = m.chunk
WHERE {{ holds("m.mask", "i.mask") }} AND (m.under & i.mask) <> 0
GROUP BY i.id
