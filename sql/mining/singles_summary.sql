-- In: L_1. Out: the most codes that a group uses, the codes of all groups, and the items' total count.
SELECT coalesce(max(code) + 1, 0), coalesce(max(root) + 1, 0), coalesce(sum(n), 0) FROM {{ singles }}
