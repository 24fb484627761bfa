-- In: the baskets. Out: for each size, how many rows have it, their weight, and the heaviest.
-- Long baskets are told apart by group.
SELECT size, count(*), sum(weight), max(weight), CASE WHEN size > {{ long }} THEN base ELSE 0 END
FROM {{ baskets }}
GROUP BY size, CASE WHEN size > {{ long }} THEN base ELSE 0 END
ORDER BY size DESC
