-- In: a range of baskets, and their own pairs. Out: the hidden items that may be among the first k,
-- with their points. Most are not: another item of the basket alone gives k outsiders more.
{% from "macros.sql" import rows_within %}
{% from "questions/macros.sql" import of_baskets %}
WITH held AS {{ of_baskets(held, span) }},
bars AS (
    SELECT h.kind, h.turn, p.points
    FROM held AS h
    LEFT JOIN (SELECT kind, code, count(*) AS partners FROM {{ inside }} GROUP BY kind, code) AS i
        ON i.kind = h.kind AND i.code = h.code
    JOIN {{ pairs }} AS p ON p.code = h.code AND p.place = {{ k }} + coalesce(i.partners, 0)
),
hidden AS (
    SELECT h.kind, h.turn, h.code, h.place, coalesce(i.points, 0) AS points
    FROM (SELECT * FROM held WHERE turn > 0 AND place IS NOT NULL) AS h
    LEFT JOIN (SELECT kind, partner, sum(points) AS points FROM {{ inside }} GROUP BY kind, partner) AS i
        ON i.kind = h.kind AND i.partner = h.code
)
SELECT h.kind, h.turn, h.code, h.place, h.points, s.group_id
FROM hidden AS h
JOIN {{ rows_within(sizes, "kind", span) }} AS s ON s.kind = h.kind
LEFT JOIN bars AS b ON b.kind = h.kind AND b.turn <> h.turn AND b.points > h.points
WHERE b.kind IS NULL AND (h.points > 0 OR h.place <= {{ k }} + s.size)
