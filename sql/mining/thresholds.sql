-- In: the gathered baskets. Out: each group's N, and the least count that is frequent in it.
{% from "macros.sql" import ratio %}
WITH totals AS (
{% if grouped %}
    SELECT group_id, CAST(sum(weight) AS BIGINT) AS transactions FROM {{ gathered }} GROUP BY group_id
{% else %}
    SELECT 1 AS group_id, CAST(coalesce(sum(weight), 0) AS BIGINT) AS transactions FROM {{ gathered }}
{% endif %}
),
guessed AS (
    SELECT *, CAST(ceil({{ support }} * transactions) AS BIGINT) AS guess FROM totals
)
SELECT
    group_id,
    transactions,
    -- Frequent means count / N >= support in double precision, and the product may round past that.
    greatest({{ at_least }}, CASE
        WHEN transactions = 0 THEN 1
        WHEN {{ ratio("guess - 1", "transactions") }} >= {{ support }} THEN guess - 1
        WHEN {{ ratio("guess", "transactions") }} >= {{ support }} THEN guess
        ELSE guess + 1
    END) AS min_count
FROM guessed
