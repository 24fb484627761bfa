-- In: L_{{ k - 1 }}. Out: C_{{ k }}, each candidate with its two parents p and q. This is apriori-gen.
{% from "macros.sql" import rows_within %}
-- Join: two itemsets that differ only in their last item.
WITH joined AS (
    SELECT p.id AS p, q.id AS q, {{ numbered("p.item", k - 1) }}, q.item_{{ k - 1 }} AS item_{{ k }}
    FROM {{ rows_within(level, "id", span) }} AS p
    JOIN {{ level }} AS q ON q.prefix = p.prefix AND q.id > p.id
){% if k > 2 %},
-- Without either of its last two items a candidate is p or q. These are its other subsets.
subsets AS (
    SELECT
        p,
        q,
{% for i in range(1, k - 1) %}
        CASE WHEN dropped > {{ i }} THEN item_{{ i }} ELSE item_{{ i + 1 }} END AS item_{{ i }},
{% endfor %}
        item_{{ k }} AS item_{{ k - 1 }}
    FROM joined
    CROSS JOIN (SELECT unnest([{{ range(1, k - 1) | list }}]) AS dropped) AS positions
),
infrequent_subsets AS (
    SELECT p, q
    FROM subsets AS s
    WHERE NOT EXISTS (
        SELECT 1
        FROM {{ level }} AS l
        WHERE l.item_1 = s.item_1
{% for i in range(2, k) %}
            AND l.item_{{ i }} = s.item_{{ i }}
{% endfor %}
    )
)
-- Prune: every subset of a frequent itemset is frequent.
SELECT *
FROM joined AS c
WHERE NOT EXISTS (SELECT 1 FROM infrequent_subsets AS s WHERE s.p = c.p AND s.q = c.q)
{% else +%}
SELECT * FROM joined
{% endif %}
