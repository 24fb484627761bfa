-- In: the lines. Out: how many baskets the first {{ count }} of them belong to.
SELECT count(*)
FROM (SELECT DISTINCT * FROM (SELECT {{ numbered("basket", lines.keys) }} FROM {{ lines.relation }} LIMIT {{ count }}))
