-- In: the baskets' items. Out: their codes, each with the turn in which the basket lacks it, or 0.
-- An ancestor goes with a hidden item only if no other item has it too.
-- In order, a range of baskets is read without the others.
SELECT h.*, c.place
FROM (
    SELECT m.kind, d.code, CASE WHEN count(*) = 1 THEN min(m.turn) ELSE 0 END AS turn
    FROM {{ members }} AS m
    JOIN {{ dictionary }} AS d ON d.item = m.item AND d.group_id = m.group_id
    GROUP BY m.kind, d.code
) AS h
JOIN {{ codes }} AS c ON c.code = h.code
ORDER BY h.kind
