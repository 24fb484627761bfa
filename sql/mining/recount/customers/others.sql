-- In: some baskets, and the lines. Out: a basket once for each customer that it names beside its first.
{% from "mining/recount/macros.sql" import basket, same_basket %}
WITH shared AS (
    SELECT * FROM {{ baskets }} WHERE other > customer
),
named AS (
    SELECT DISTINCT {{ basket(lines) }}, n.number
    FROM {{ lines.relation }} AS l
    JOIN shared AS b ON {{ same_basket(lines, "l", "b") }}
    JOIN {{ numbers }} AS n ON n.customer = l.customer
    WHERE n.number > b.customer
)
SELECT b.codes, b.signature, l.number AS customer
FROM named AS l
JOIN shared AS b ON {{ same_basket(lines, "l", "b") }}
