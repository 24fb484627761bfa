-- In: the tree and its offers. Out: its depth, and how many offers a basket like those that were
-- mined would meet.
SELECT
    (SELECT coalesce(max(depth), 1) FROM {{ trie }}),
    (
        SELECT coalesce(sum(CAST(i.count AS DOUBLE)), 0)
        FROM {{ leaves }} AS l
        JOIN {{ trie }} AS t ON t.node = l.node
        JOIN {{ stored.itemsets }} AS i ON i.id = t.antecedent
    ) / (SELECT greatest(sum(transactions), 1) FROM {{ stored.groups }})
