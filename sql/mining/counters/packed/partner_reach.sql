-- In: the roots' partners, and L_1. Out: for each reach, its roots and their share of all lines.
SELECT r.reach, count(*), sum(s.n) / (SELECT sum(n) FROM {{ singles }})
FROM (SELECT DISTINCT root, reach FROM {{ partners }}) AS r
JOIN {{ singles }} AS s ON s.root = r.root
GROUP BY r.reach
