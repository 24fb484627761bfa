-- In: the numbered items. Out: the same as the loop takes them, with 0 for each group's commonest.
SELECT
    group_id,
    item,
    lines,
    count AS n,
    eligible,
    CAST(row_number() OVER (PARTITION BY group_id ORDER BY eligible DESC, most DESC, item) - 1 AS INTEGER) AS code
FROM {{ items }}
