-- In: L_2 and L_1. Out: the pairs that can still grow, each as its root and its partner's code.
{% from "mining/counters/packed/macros.sql" import needed %}
SELECT l.id, p.root, q.code
FROM (SELECT id, item_1, item_2 FROM {{ level }} WHERE {{ needed(level, candidates) }}) AS l
JOIN {{ singles }} AS p ON p.id = l.item_1
JOIN {{ singles }} AS q ON q.id = l.item_2
