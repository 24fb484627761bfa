-- In: a range of baskets. Out: the pairs that lie within each.
{% from "questions/macros.sql" import of_baskets %}
WITH held AS {{ of_baskets(held, span) }}
SELECT a.kind, a.code, p.partner, p.points
FROM held AS a
JOIN held AS b ON b.kind = a.kind
JOIN {{ pairs }} AS p ON p.code = a.code AND p.partner = b.code
