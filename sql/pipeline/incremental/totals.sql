-- In: the changed baskets, and the last run's groups. Out: each group's N, how much of it is in the
-- changed baskets, and the last run's bound. Baskets whose lines differ in weight are `uneven`.
{% from "pipeline/incremental/macros.sql" import in_groups %}
WITH baskets AS (
    SELECT segment, min(weight) AS weight, max(weight) AS heaviest
    FROM {{ changes.relation }}
    GROUP BY segment, {{ numbered("basket", changes.keys) }}
),
parts AS (
    SELECT group_id, transactions, 0 AS changed, bound, 0 AS uneven FROM {{ in_groups(old, segments) }} AS o
    UNION ALL
    SELECT segment, weight, greatest(weight, 0), 0, CASE WHEN weight < heaviest THEN 1 ELSE 0 END FROM baskets
)
SELECT
    group_id,
    CAST(sum(transactions) AS BIGINT) AS transactions,
    CAST(sum(changed) AS BIGINT) AS changed,
    max(bound) AS bound,
    max(uneven) AS uneven
FROM parts
GROUP BY group_id
