-- In: some baskets, and a tier of units.
-- Out: for each set of a unit's slots that baskets hold, their amount `under` each of those slots.
{% from "mining/recount/macros.sql" import projected %}
WITH {{ projected(baskets, plan, tier) }},
slots AS (
    SELECT unit, code, CAST(1 AS BIGINT) << (63 - slot) AS under
    FROM (SELECT unit, unnest(codes) AS code, generate_subscripts(codes, 1) AS slot FROM {{ plan.units }}) AS spread
)
SELECT p.unit, p.mask, s.under, sum(p.amounts[array_position(p.codes, s.code)]) AS amount
FROM projected AS p
JOIN slots AS s ON s.unit = p.unit
WHERE (p.mask & s.under) <> 0
GROUP BY p.unit, p.mask, s.under
