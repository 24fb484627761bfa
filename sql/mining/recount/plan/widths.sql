-- In: the units and the codes.
-- Out: for each width, how many lines lead to a unit of it, and the most items that one shares.
SELECT u.width, sum(c.lines), max(u.shared)
FROM {{ units }} AS u
JOIN {{ codes }} AS c ON c.code = u.codes[1]
GROUP BY u.width
