-- In: the roots' partners, and L_1.
-- Out: for each number of 64-bit words that a root's partners need, those roots' share of all lines.
SELECT r.words, sum(s.n) / (SELECT sum(n) FROM {{ singles }})
FROM (SELECT root, max(code) // 64 + 1 AS words FROM {{ partners }} GROUP BY root) AS r
JOIN {{ singles }} AS s ON s.root = r.root
GROUP BY r.words
