-- In: some baskets, and those of them that repeat an item. Out: the baskets with one amount for each item.
-- Adding up lines costs more than gathering them, so the other baskets are spared it.
{% from "mining/recount/macros.sql" import basket, same_basket, signature %}
WITH added AS (
    SELECT {{ basket(lines) }}, code, sum(amount) AS amount
    FROM (
        SELECT {{ basket(lines) }}, unnest(l.codes) AS code, unnest(l.amounts) AS amount
        FROM {{ baskets }} AS l
        JOIN {{ repeating }} AS r ON {{ same_basket(lines, "l", "r") }}
    ) AS l
    GROUP BY {{ basket(lines) }}, code
)
SELECT list(code) AS codes, list(amount) AS amounts, {{ signature(plan, "code") }} AS signature
FROM added AS l
GROUP BY {{ basket(lines) }}
UNION ALL
SELECT codes, amounts, signature
FROM {{ baskets }} AS l
WHERE NOT EXISTS (SELECT 1 FROM {{ repeating }} AS r WHERE {{ same_basket(lines, "l", "r") }})
