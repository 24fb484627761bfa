-- In: one slice of the lines, where a line may lie under two items of one itemset.
-- Out: a row for each item sold in each basket: the basket's codes, and those that this item lies `under`.
{% from "mining/recount/macros.sql" import basket, coded, same_basket, signature %}
WITH amounts AS (
    SELECT {{ basket(lines) }}, l.leaf, c.code, coalesce(sum(l.value * l.times), 0) AS amount
    FROM {{ coded(lines, slice, plan) }}
    GROUP BY {{ basket(lines) }}, l.leaf, c.code
),
sold AS (
    SELECT {{ basket(lines) }}, list(code) AS under, max(amount) AS amount
    FROM amounts AS l
    GROUP BY {{ basket(lines) }}, leaf
),
baskets AS (
    SELECT {{ basket(lines) }}, list_distinct(list(code)) AS codes, {{ signature(plan, "code") }} AS signature
    FROM amounts AS l
    GROUP BY {{ basket(lines) }}
)
SELECT b.codes, b.signature, s.under, s.amount
FROM sold AS s
JOIN baskets AS b ON {{ same_basket(lines, "b", "s") }}
