-- In: a range of baskets. Out: the pairs that lie within each.
{% from "macros.sql" import rows_within %}
SELECT a.kind, a.code, p.partner, p.points
FROM {{ rows_within(held, "kind", span) }} AS a
JOIN {{ rows_within(held, "kind", span) }} AS b ON b.kind = a.kind
JOIN {{ pairs }} AS p ON p.code = a.code AND p.partner = b.code
