-- In: cells in which a pair's count is spread over up to {{ parts }} rows, with its items in either order.
-- Out: as `hashed`.
WITH ordered AS NOT MATERIALIZED (
    -- greatest and least take ten times as long.
    SELECT CASE WHEN root > code THEN root ELSE code END AS root, CASE WHEN root > code THEN code ELSE root END AS code, n
    FROM {{ cells }}
),
-- One of a frequent pair's rows holds at least its even share of the count.
heavy AS (
    SELECT * FROM ordered WHERE {{ parts }} * n >= {{ min_count }}
)
SELECT root, code, sum(n) AS n
FROM ordered
SEMI JOIN heavy USING (root, code)
GROUP BY root, code
HAVING sum(n) >= {{ min_count }}
