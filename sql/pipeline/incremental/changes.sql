-- In: the added lines, and the old ones. Out: each basket that gained a line, as it is now and,
-- if it is an old one, as it was, with a negative weight. Counting in these gives a count's change.
-- Groups and items are numbers, and the last key tells the two states of a basket apart.
{% from "pipeline/incremental/macros.sql" import counted, in_groups, settled %}
{% set columns %}group_id, {{ counted(lines) }}{% endset %}
WITH added AS (
    SELECT {{ columns }} FROM {{ in_groups(added, segments) }} AS a
),
old AS (
    SELECT {{ columns }} FROM {{ lines.relation }} WHERE {{ settled(cut) }}
    UNION ALL
    SELECT {{ columns }} FROM {{ in_groups(open, segments) }} AS o
),
earlier AS (
    SELECT *
    FROM old AS o
    WHERE EXISTS (
        SELECT 1
        FROM added AS a
        WHERE {% if segments %}a.group_id = o.group_id AND {% endif %}
{%- for key in range(1, lines.keys + 1) %}a.basket_{{ key }} = o.basket_{{ key }}{% if not loop.last %} AND {% endif %}{% endfor +%}
    )
),
signed AS (
    SELECT e.*, signs.side FROM earlier AS e CROSS JOIN (SELECT unnest([-1, 1]) AS side) AS signs
    UNION ALL
    SELECT *, 1 FROM added
)
SELECT
    {{ numbered("l.basket", lines.keys) }},
    l.side AS basket_{{ lines.keys + 1 }},
    l.group_id AS segment,
    l.side{% if lines.weighted %} * l.times{% endif %} AS weight,
    n.number AS item
FROM signed AS l
LEFT JOIN {{ numbers }} AS n ON n.group_id = l.group_id AND n.item = l.item
