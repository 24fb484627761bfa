-- In: the baskets of both sets. Out: for each group of the result, how many are in each, and in both.
{% from "mining/recount/macros.sql" import same_basket %}
WITH counted AS (
    SELECT group_id, weight AS in_a, 0 AS in_b, 0 AS in_both FROM {{ a }}
    UNION ALL
    SELECT group_id, 0, weight, 0 FROM {{ b }}
    UNION ALL
    SELECT a.group_id, 0, 0, a.weight FROM {{ a }} AS a JOIN {{ b }} AS b ON {{ same_basket(lines, "a", "b") }}
    UNION ALL
    SELECT group_id, 0, 0, 0 FROM {{ groups }}
)
SELECT
    group_id,
    CAST({{ where }} AS TEXT) AS condition_a,
    CAST({{ against }} AS TEXT) AS condition_b,
    CAST(sum(in_a) AS BIGINT) AS baskets_a,
    CAST(sum(in_b) AS BIGINT) AS baskets_b,
    CAST(sum(in_both) AS BIGINT) AS baskets_both
FROM counted
GROUP BY group_id
