-- In: counts of pairs as (root, code, n), L_1, and any giants. Out: the whole counts, by the ids of L_1.
WITH counted AS (
    SELECT * FROM {{ counted }} WHERE code < {{ below }}
){% if giants %},
-- The giant baskets only add to the pairs that the others have brought near the threshold.
in_giants AS (
    SELECT c.root, c.code, sum(x.weight) AS n
    FROM counted AS c
    JOIN {{ giants }} AS x ON x.root = c.root
    JOIN {{ giants }} AS y ON y.basket = x.basket AND y.code = c.code
    GROUP BY c.root, c.code
){% endif +%}
SELECT p.id AS p, q.id AS q, q.id AS item, CAST(c.n{% if giants %} + coalesce(g.n, 0){% endif %} AS BIGINT) AS n
FROM counted AS c
{% if giants %}
LEFT JOIN in_giants AS g ON g.root = c.root AND g.code = c.code
{% endif %}
JOIN {{ singles }} AS p ON p.root = c.root
JOIN {{ singles }} AS q ON q.root = p.root - p.code + c.code
WHERE c.code < p.code
