-- In: C_{{ k }}, and the frequent itemsets that each basket held in the last pass.
-- Out: a row for each candidate in each of a range of baskets: it is there if both its parents are.
-- The transactions are not read, and a basket with no candidate drops out.
{% from "macros.sql" import within %}
{% from "mining/counters/rowwise/macros.sql" import some %}
SELECT x.basket, x.weight, c.p, c.q, c.item_{{ k }} AS item
FROM {{ some(held, baskets) }} AS x
JOIN {{ some(held, baskets) }} AS y ON y.basket = x.basket AND y.prefix = x.prefix AND y.id > x.id
JOIN {{ candidates }} AS c ON c.p = x.id AND c.q = y.id
WHERE {{ within("x.id", span) }}
