-- In: the tree, its offers and the lines. Out: the tree's depth, how many offers a basket like
-- those that were mined would meet, and the number of lines.
SELECT
    (SELECT coalesce(max(depth), 1) FROM {{ trie }}),
    (
        SELECT coalesce(sum(CAST(i.count AS DOUBLE)), 0)
        FROM {{ leaves }} AS l
        JOIN {{ trie }} AS t ON t.node = l.node
        JOIN {{ stored.itemsets }} AS i ON i.id = t.antecedent
    ) / {{ transactions }},
    (SELECT count(*) FROM {{ lines.relation }})
