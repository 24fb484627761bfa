-- In: the tree and the offers. Out: the best offer of each item at each node.
SELECT t.node, c.code, min(o.offer) AS offer
FROM {{ offers }} AS o
JOIN {{ trie }} AS t ON t.antecedent = o.antecedent
JOIN {{ codes }} AS c ON c.group_id = o.group_id AND c.item = o.item
GROUP BY t.node, c.code
