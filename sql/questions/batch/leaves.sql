-- In: the tree and the offers. Out: the offers at each node.
SELECT t.node, c.code, o.offer
FROM {{ offers }} AS o
JOIN {{ trie }} AS t ON t.antecedent = o.antecedent
JOIN {{ codes }} AS c ON c.group_id = o.group_id AND c.item = o.item
