-- In: this run's tally, and the last run's items. Out: each item of each group with its `number`,
-- which it keeps from run to run, and its count `before`: NULL if that was never needed.
{% from "pipeline/incremental/macros.sql" import in_groups %}
SELECT
    i.group_id,
    i.item,
    CAST(coalesce(
        o.number,
        coalesce(max(o.number) OVER (), 0) + row_number() OVER (ORDER BY o.number NULLS FIRST)
    ) AS INTEGER) AS number,
    CASE WHEN o.number IS NULL THEN 0 ELSE o.count END AS before,
    i.lines,
    i.n AS most,
    i.eligible,
    i.eligible AND NOT coalesce(o.eligible, TRUE) AS admitted
FROM {{ tally.items }} AS i
LEFT JOIN {{ in_groups(old, tally.segments) }} AS o ON o.group_id = i.group_id AND o.item = i.item
