-- In: the baskets and their lines. Out: the items of each new basket that has two or more,
-- each with the `turn` in which it is hidden, from 1, or 0 if it never is.
{% from "macros.sql" import among, in_slice %}
WITH members AS (
    SELECT DISTINCT b.kind, b.group_id, b.basket_1, l.item
    FROM (SELECT * FROM {{ lines.relation }} WHERE item IS NOT NULL AND {{ in_slice(slice) }}) AS l
    JOIN (SELECT * FROM {{ baskets }} WHERE NOT was_mined) AS b
        ON b.group_id = l.group_id{% for key in range(1, lines.keys + 1) %} AND b.basket_{{ key }} = l.basket_{{ key }}{% endfor +%}
{% if left_out %}
    WHERE NOT {{ among("l.item", left_out) }}
{% endif %}
),
sizes AS (
    SELECT kind, count(*) AS size FROM members GROUP BY kind HAVING count(*) > 1
),
turns AS (
    SELECT
        m.kind,
        m.group_id,
        m.item,
        row_number() OVER (
            PARTITION BY m.kind
            -- The one hash that all engines share. With the key in it, no item is always chosen.
            ORDER BY CASE
                WHEN s.size > {{ most_turns }} THEN md5(CAST(m.basket_1 AS TEXT) || ' ' || CAST(m.item AS TEXT))
            END
        ) AS turn
    FROM members AS m
    JOIN sizes AS s ON s.kind = m.kind
)
SELECT kind, group_id, item, CAST(CASE WHEN turn <= {{ most_turns }} THEN turn ELSE 0 END AS INTEGER) AS turn
FROM turns
