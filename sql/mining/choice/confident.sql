-- In: the frequent itemsets, and some confidences.
-- Out: how many pairs there are, and how many of them give a rule that reaches each confidence.
{% from "macros.sql" import ratio %}
WITH singles AS (
    SELECT group_id, items[1] AS item, count FROM {{ itemsets }} WHERE length = 1
),
best AS (
    SELECT {{ ratio("p.count", "least(x.count, y.count)") }} AS confidence
    FROM (SELECT group_id, items, count FROM {{ itemsets }} WHERE length = 2) AS p
    JOIN singles AS x ON x.group_id = p.group_id AND x.item = p.items[1]
    JOIN singles AS y ON y.group_id = p.group_id AND y.item = p.items[2]
)
SELECT
    count(*)
{%- for confidence in confidences %},
    count(*) FILTER (WHERE confidence >= {{ confidence }})
{%- endfor +%}
FROM best
