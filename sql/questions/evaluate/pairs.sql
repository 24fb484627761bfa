-- In: the hopeful hidden items. Out: for each basket, those that fewer than k outsiders beat.
-- An outsider's points are summed once for the whole basket; a turn takes off what it hides.
{% from "questions/macros.sql" import of_baskets %}
WITH held AS {{ of_baskets(held, span) }},
weakest AS (
    SELECT kind, group_id, count(*) AS turns, min(points) AS points, max(CASE WHEN points = 0 THEN place END) AS place
    FROM {{ hopeful }}
    GROUP BY kind, group_id
),
given AS (
    SELECT h.kind, p.partner AS code, p.points
    FROM held AS h
    JOIN weakest AS w ON w.kind = h.kind
    JOIN {{ pairs }} AS p ON p.code = h.code
    UNION ALL
    -- Without points, an item can be beaten by a better seller that has none either.
    SELECT ahead.kind, c.code, 0
    FROM (SELECT kind, group_id, unnest(generate_series(1, place)) AS place FROM weakest WHERE place IS NOT NULL) AS ahead
    JOIN {{ codes }} AS c ON c.group_id = ahead.group_id AND c.place = ahead.place
),
outsiders AS (
    SELECT s.kind, s.code, s.points
    FROM (SELECT kind, code, sum(points) AS points FROM given GROUP BY kind, code) AS s
    JOIN weakest AS w ON w.kind = s.kind AND s.points >= w.points
    LEFT JOIN held AS h ON h.kind = s.kind AND h.code = s.code
    WHERE h.code IS NULL
),
contests AS (
    SELECT o.kind, t.turn, o.code > t.code AS sells_more, o.points - t.points
{% if ancestors %}
        - coalesce(sum(p.points), 0) AS margin
    FROM outsiders AS o
    JOIN {{ hopeful }} AS t ON t.kind = o.kind AND o.points >= t.points
    JOIN held AS h ON h.kind = t.kind AND h.turn = t.turn
    LEFT JOIN {{ pairs }} AS p ON p.code = h.code AND p.partner = o.code
    GROUP BY o.kind, t.turn, o.code, t.code, o.points, t.points
{% else %}
        - coalesce(p.points, 0) AS margin
    FROM outsiders AS o
    JOIN {{ hopeful }} AS t ON t.kind = o.kind AND o.points >= t.points
    LEFT JOIN {{ pairs }} AS p ON p.code = t.code AND p.partner = o.code
{% endif %}
),
beaten AS (
    SELECT kind FROM contests WHERE margin > 0 OR (margin = 0 AND sells_more) GROUP BY kind, turn HAVING count(*) >= {{ k }}
)
SELECT w.kind, w.turns - coalesce(b.turns, 0) AS hits
FROM weakest AS w
LEFT JOIN (SELECT kind, count(*) AS turns FROM beaten GROUP BY kind) AS b ON b.kind = w.kind
