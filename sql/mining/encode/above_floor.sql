-- In: the tally, and about how many baskets there are to a line. Out: about how many lines a floor keeps.
-- The {{ head }} commonest items count as kept: as bits of a word, they cost next to nothing.
WITH items AS (
    SELECT
        lines,
        sum(lines) OVER (PARTITION BY group_id) * {{ rate }} AS baskets,
        row_number() OVER (PARTITION BY group_id ORDER BY lines DESC) AS place
    FROM {{ tally }}
)
SELECT coalesce(sum(lines), 0)
FROM items
WHERE place <= {{ head }} OR (lines >= {{ floor.count }} AND lines >= {{ floor.support }} * baskets)
