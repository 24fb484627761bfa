-- In: one slice of the lines. Out: each basket with its codes, and its customer's number.
-- Any of its lines may name the customer. Where they name several, this is the first, and `other` the last.
{% from "mining/recount/macros.sql" import basket, coded, signature %}
SELECT
    {{ basket(lines) }},
    list(c.code) FILTER (WHERE c.code IS NOT NULL) AS codes,
    {{ signature(plan) }} AS signature,
    min(n.number) AS customer,
    max(n.number) AS other
FROM {{ coded(lines, slice, plan, "LEFT JOIN") }}
LEFT JOIN {{ numbers }} AS n ON n.customer = l.customer
WHERE l.times > 0
GROUP BY {{ basket(lines) }}
HAVING min(n.number) IS NOT NULL
