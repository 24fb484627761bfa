-- In: a range of baskets. Out: for each, the partners of its items and enough best sellers, ranked.
{% from "macros.sql" import rows_within %}
WITH baskets AS MATERIALIZED (
    SELECT * FROM {{ rows_within(kinds, "kind", span) }} AS k
),
held AS (
    SELECT kind, len(codes) AS size, unnest(codes) AS code FROM baskets
),
given AS (
    SELECT h.kind, p.partner AS code, p.points
    FROM held AS h
    JOIN {{ pairs }} AS p ON p.code = h.code
    UNION ALL
    SELECT wanted.kind, c.code, 0
    FROM (
        SELECT kind, group_id, unnest(generate_series(1, least({{ offering.filled }} + len(codes), {{ codes.rows }}))) AS place
        FROM baskets
    ) AS wanted
    JOIN {{ codes }} AS c ON c.group_id = wanted.group_id AND c.place = wanted.place
),
ranked AS (
    SELECT s.*, row_number() OVER (PARTITION BY s.kind ORDER BY s.points DESC, s.code DESC) AS rank
    FROM (SELECT kind, code, sum(points) AS points FROM given GROUP BY kind, code) AS s
    JOIN baskets AS k ON k.kind = s.kind
{% if offering.limit %}
    -- One item alone gives enough outsiders these points, so those with fewer need no sorting.
    LEFT JOIN (
        SELECT h.kind, max(p.points) AS points
        FROM held AS h
        JOIN {{ pairs }} AS p ON p.code = h.code AND p.place = {{ offering.limit }} + h.size
        GROUP BY h.kind
    ) AS bar ON bar.kind = s.kind
{% endif %}
    WHERE NOT list_contains(k.codes, s.code){% if offering.limit %} AND s.points >= coalesce(bar.points, 0){% endif +%}
)
SELECT {{ numbered("m.basket", keys) }}, r.rank, r.code AS offer, r.points
FROM ranked AS r
JOIN {{ rows_within(members, "kind", span) }} AS m ON m.kind = r.kind
WHERE r.rank <= {{ offering.filled }}{% if not offering.limit %} OR r.points > 0{% endif +%}
