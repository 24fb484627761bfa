-- In: the tally, and about how many baskets there are to a line. Out: about how many lines a floor keeps.
SELECT coalesce(sum(lines), 0)
FROM (SELECT lines, sum(lines) OVER (PARTITION BY group_id) * {{ rate }} AS baskets FROM {{ tally }}) AS items
WHERE lines >= {{ floor.count }} AND lines >= {{ floor.support }} * baskets
