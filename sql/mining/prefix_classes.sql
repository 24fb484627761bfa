-- In: L_k. Out: how many rows its self-join gives, and the most itemsets that share a prefix.
SELECT coalesce(sum(size * (size - 1)), 0), coalesce(max(size), 0)
FROM (SELECT count(*) AS size FROM {{ level }} GROUP BY prefix) AS classes
