-- In: the distinct items sold, and their ancestors. Out: what `generalized` makes of a line of each.
SELECT item AS item_key, CAST(item AS TEXT) AS item FROM {{ sold }}
UNION ALL
SELECT s.item, a.ancestor FROM {{ sold }} AS s JOIN {{ ancestors }} AS a ON a.item = CAST(s.item AS TEXT)
