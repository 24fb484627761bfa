-- In: a table of counts. Out: the highest count, and the sum of all.
SELECT coalesce(max(n), 0), coalesce(sum(n), 0) FROM {{ counts }}
