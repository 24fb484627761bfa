-- In: the groups' totals and thresholds. Out: the count at which to mine each group's changed
-- baskets, and the bound that this leaves on every itemset that is not kept.
{% from "pipeline/incremental/macros.sql" import margin %}
WITH steps AS (
    SELECT
        g.*,
        least(
            -- The slack: with less, an itemset that is not kept could become frequent unseen.
            t.min_count - g.bound - CASE WHEN g.bound = 0 AND g.changed = g.transactions THEN {{ margin(share) }} ELSE 0 END,
            -- These baskets' share of the minimum count, which keeps the bound in step with it.
            {{ times }} * greatest(2, CAST(floor(CAST(t.min_count AS DOUBLE) * g.changed / greatest(g.transactions, 1)) AS BIGINT) + 1)
        ) AS step
    FROM {{ totals }} AS g
    JOIN {{ thresholds }} AS t ON t.group_id = g.group_id
)
SELECT
    group_id,
    transactions,
    changed,
    step,
    bound AS bound_before,
    bound + least(step - 1, changed) AS bound
FROM steps
