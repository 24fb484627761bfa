-- In: the item of each key. Out: how many lines have none.
SELECT coalesce(sum(lines), 0) FROM {{ keys }} WHERE item IS NULL
