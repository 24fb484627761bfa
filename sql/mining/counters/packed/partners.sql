-- In: L_2 and L_1. Out: the pairs that can still grow, each as its root and its partner's code.
-- `reach` is how many words of 64 bits it takes to hold the codes of all the root's partners.
{% from "mining/counters/packed/macros.sql" import needed %}
SELECT l.id, p.root, q.code, max(q.code) OVER (PARTITION BY p.root) // 64 + 1 AS reach
FROM (SELECT id, item_1, item_2 FROM {{ level }} WHERE {{ needed(level, candidates) }}) AS l
JOIN {{ singles }} AS p ON p.id = l.item_1
JOIN {{ singles }} AS q ON q.id = l.item_2
