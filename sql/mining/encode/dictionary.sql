-- In: the codes, and the tally of keyed lines. Out: the codes that a line with each key adds to its basket.
-- An ancestor that cannot be frequent is in no candidate, and so is never added (Srikant and Agrawal, 1995).
SELECT t.group_id, t.item, c.code, c.kept
FROM {{ tally }} AS t
JOIN {{ keyed.items }} AS k ON k.item_key = t.item
JOIN {{ codes }} AS c ON c.group_id = t.group_id AND c.item = k.item
WHERE c.kept
