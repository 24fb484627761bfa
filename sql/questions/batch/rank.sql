-- In: every node that a range of baskets reached.
-- Out: for each basket, the best offer of each item that it does not hold, ranked.
{% from "macros.sql" import within %}
WITH reached AS (
{% for level in levels %}
    SELECT kind, node FROM {{ level }}{% if not loop.last %} UNION ALL{% endif +%}
{% endfor %}
),
best AS (
    SELECT r.kind, min(l.offer) AS offer
    FROM reached AS r
    JOIN {{ leaves }} AS l ON l.node = r.node
    JOIN (SELECT * FROM {{ kinds }} WHERE {{ within("kind", span) }}) AS k ON k.kind = r.kind
    WHERE NOT list_contains(k.codes, l.code)
    GROUP BY r.kind, l.code
),
ranked AS (
    SELECT kind, offer, row_number() OVER (PARTITION BY kind ORDER BY offer) AS rank FROM best
)
SELECT {{ numbered("m.basket", keys) }}, r.rank, r.offer
FROM ranked AS r
JOIN (SELECT * FROM {{ members }} WHERE {{ within("kind", span) }}) AS m ON m.kind = r.kind
{% if offering.limit %}
WHERE r.rank <= {{ offering.limit }}
{% endif %}
