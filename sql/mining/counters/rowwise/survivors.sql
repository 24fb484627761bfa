-- In: the rows of (basket, candidate), and L_{{ k }}. Out: the rows whose candidate proved frequent.
SELECT e.basket, e.weight, l.id, l.prefix, e.item
FROM {{ entries }} AS e
JOIN {{ level }} AS l ON l.prefix = e.p AND l.item_{{ k }} = e.item
