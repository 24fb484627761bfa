-- In: one slice of the lines. Out: each basket that has a coded item, with its codes and its weight.
{% from "mining/recount/macros.sql" import basket, coded, signature %}
SELECT
    list(c.code) AS codes,
    {{ signature(plan) }} AS signature,
    {% if lines.weighted %}max(l.times){% else %}1{% endif %} AS weight
FROM {{ coded(lines, slice, plan) }}
GROUP BY {{ basket(lines) }}
