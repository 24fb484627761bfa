-- In: the tally, and each group's N if there is a floor.
-- Out: a code for each item: 0 for the commonest of its group, 1 for the next, ...
-- Items that may not be mined follow those that may, so the frequent ones are always the lowest codes.
{% from "macros.sql" import ratio %}
WITH marked AS (
{% if totals %}
    -- An item is in no more baskets than it has lines.
    SELECT i.*, i.lines >= {{ floor.count }} AND {{ ratio("i.lines", "t.transactions") }} >= {{ floor.support }} AS kept
    FROM {{ tally }} AS i
    JOIN {{ totals }} AS t ON t.group_id = i.group_id
{% else %}
    SELECT *, TRUE AS kept FROM {{ tally }}
{% endif %}
)
SELECT
    group_id,
    item,
    lines,
    CASE WHEN kept THEN n END AS n,
    eligible,
    kept,
    CAST(
        row_number() OVER (PARTITION BY group_id ORDER BY kept DESC, eligible DESC, marked.n DESC, item) - 1
        AS {{ code_type }}
    ) AS code
FROM marked
