-- In: the sizes of the two sets in each group. Out: their conditions and totals, the number of
-- groups, and how many of those have no basket in one of the sets.
SELECT
    min(condition_a),
    min(condition_b),
    CAST(sum(baskets_a) AS BIGINT),
    CAST(sum(baskets_b) AS BIGINT),
    CAST(sum(baskets_both) AS BIGINT),
    count(*),
    count(*) FILTER (WHERE baskets_a = 0 OR baskets_b = 0)
FROM {{ sizes }}
