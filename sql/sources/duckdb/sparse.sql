-- In: a frame's dense columns, and the row and column of each true cell of its sparse ones.
-- Out: the rows in order, each with the names of its true columns as `items`.
SELECT f.* EXCLUDE (sqlapriori_row), c.items AS {{ items }}
FROM {{ frame }} AS f
LEFT JOIN (
    SELECT "row", list([{{ names }}][place + 1]) AS items FROM {{ cells }} GROUP BY "row"
) AS c ON c."row" = f.sqlapriori_row
ORDER BY f.sqlapriori_row ASC
