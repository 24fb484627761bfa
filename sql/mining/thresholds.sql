-- In: each group's N. Out: the same, with the least count that is frequent in the group.
{% from "macros.sql" import ratio %}
WITH guessed AS (
    SELECT *, CAST(ceil({{ support }} * transactions) AS BIGINT) AS guess FROM {{ totals }}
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
