-- In: the thresholds. Out: N over all groups, and the lowest and the highest minimum count.
SELECT coalesce(sum(transactions), 0), coalesce(min(min_count), 1), coalesce(max(min_count), 1)
FROM {{ thresholds }}
