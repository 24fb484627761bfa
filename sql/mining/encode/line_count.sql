-- In: the lines. Out: how many name an item.
SELECT count(item) FROM {{ lines.relation }}
