-- In: the codes, and the rules as a tree. Out: the codes on either side of a rule.
SELECT * FROM {{ codes }} WHERE code IN (SELECT code FROM {{ trie }} UNION ALL SELECT code FROM {{ leaves }})
