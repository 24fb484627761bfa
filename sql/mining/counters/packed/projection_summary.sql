-- In: projected rows. Out: for each weight, how many rows of it a typical root has.
-- Typical means as seen from a random row, so that the large roots decide.
WITH typical AS (
    SELECT sum(CAST(size AS DOUBLE) * size) / sum(size) / sum(size) AS share
    FROM (SELECT count(*) AS size FROM {{ projected }} GROUP BY root) AS roots
)
SELECT r.weight, count(*) * max(t.share)
FROM {{ projected }} AS r
CROSS JOIN typical AS t
GROUP BY r.weight
