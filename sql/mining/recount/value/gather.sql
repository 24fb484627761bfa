-- In: one slice of the lines. Out: each basket that has a coded item, with the code and amount of each line.
{% from "mining/recount/macros.sql" import basket, coded, signature %}
SELECT
    {{ basket(lines) }},
    list(c.code) AS codes,
    list(coalesce(l.value * l.times, 0)) AS amounts,
    {{ signature(plan) }} AS signature
FROM {{ coded(lines, slice, plan) }}
GROUP BY {{ basket(lines) }}
