-- In: the tally, the codes and the itemsets.
-- Out: the lines in all, those with a code, the range of the itemsets' ids, and their total length.
SELECT
    (SELECT coalesce(sum(lines), 0) FROM {{ tally }}),
    (SELECT coalesce(sum(lines), 0) FROM {{ codes }}),
    coalesce(min(id), 0),
    coalesce(max(id) + 1, 0),
    coalesce(sum(len(items)), 0)
FROM {{ itemsets }}
