-- In: the tally of keyed lines, and the items that each key stands for. Out: the tally of those items.
SELECT
    t.group_id,
    k.item,
    CAST(sum(t.lines) AS BIGINT) AS lines,
    CAST(sum(t.n) AS BIGINT) AS n,
    TRUE AS eligible
FROM {{ tally }} AS t
JOIN {{ keyed.items }} AS k ON k.item_key = t.item
WHERE k.item IS NOT NULL
GROUP BY t.group_id, k.item
