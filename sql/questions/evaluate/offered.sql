-- In: every node that a range of whole baskets reached. Out: the best offer of each item that a
-- basket holds, with its turn; and of each other item, for each set of turns that the left side needs.
-- No left side holds the item that it offers, so hiding an item takes away none of its offers.
{% from "macros.sql" import rows_within %}
WITH reached AS (
{% for level in levels %}
    SELECT kind, node, marks FROM {{ level }}{% if not loop.last %} UNION ALL{% endif +%}
{% endfor %}
),
-- One number, for the turn or else the marks, is quicker to group by than two with NULLs.
best AS (
    SELECT r.kind, l.code, coalesce(-1 - h.turn, r.marks) AS state, min(l.offer) AS offer
    FROM reached AS r
    JOIN {{ leaves }} AS l ON l.node = r.node
    LEFT JOIN {{ rows_within(held, "kind", span) }} AS h ON h.kind = r.kind AND h.code = l.code
    GROUP BY r.kind, l.code, coalesce(-1 - h.turn, r.marks)
)
SELECT kind, code, CASE WHEN state < 0 THEN -1 - state END AS turn, CASE WHEN state >= 0 THEN state END AS marks, offer
FROM best
