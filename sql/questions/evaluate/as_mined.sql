-- In: some lines{% if without %}, and those of the baskets to leave out{% endif %}.
-- Out: how many groups have another N in them than the stored one, and how many items another count.
{% from "mining/recount/macros.sql" import basket, same_basket %}
WITH held AS (
    SELECT DISTINCT
        {% if not lines.grouped %}l.group_id, {% endif %}{{ basket(lines) }},
        CAST(l.item AS TEXT) AS item,
        {% if lines.weighted %}CAST(l.weight AS BIGINT){% else %}1{% endif %} AS weight
    FROM {{ lines.relation }} AS l
{% if without %}
    LEFT JOIN (SELECT DISTINCT {{ basket(lines) }} FROM {{ without.relation }} AS l) AS w
        ON {{ same_basket(lines, "w", "l") }}
{% endif %}
    WHERE l.group_id IS NOT NULL{% if without %} AND w.basket_1 IS NULL{% endif +%}
),
totals AS (
    SELECT group_id, sum(weight) AS n
    FROM (SELECT DISTINCT group_id, {{ numbered("basket", lines.keys) }}, weight FROM held) AS baskets
    GROUP BY group_id
),
counts AS (
    SELECT group_id, item, sum(weight) AS n FROM held WHERE item IS NOT NULL AND weight > 0 GROUP BY group_id, item
)
SELECT count(*)
FROM (
    SELECT 1 AS differs
    FROM {{ stored.groups }} AS g
    LEFT JOIN totals AS t ON t.group_id = g.group_id
    WHERE coalesce(t.n, 0) <> g.transactions
    UNION ALL
    SELECT 1
    FROM counts AS c
    LEFT JOIN {{ stored.all_items }} AS i ON i.group_id = c.group_id AND CAST(i.item AS TEXT) = c.item
    WHERE i.item IS NULL OR i.count <> c.n
) AS differences
