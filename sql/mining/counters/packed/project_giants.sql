-- In: the giant baskets, and the roots' partners. Out: as `project`, in time linear in the partners.
SELECT x.root, list(p.code) AS kept, CAST(x.weight AS BIGINT) AS weight
FROM {{ partners }} AS p
JOIN {{ giants }} AS x ON x.root = p.root
JOIN {{ giants }} AS y ON y.basket = x.basket AND y.code = p.code
GROUP BY x.basket, x.root, x.weight
HAVING count(*) > 1
