-- In: the frequent itemsets. Out: a link from each itemset to each subset that lacks one item,
-- the `member`. A link is `movable` if a rule may take that item from its left side to its right.
{% from "macros.sql" import among %}
{% from "mining/rules/macros.sql" import subsets %}
WITH subsets AS (
    {{ subsets(itemsets, length) }}
)
SELECT
    l.itemset,
    l.group_id,
    l.count,
    l.position,
    l.position = l.length AS is_last,
    l.subset,
    l.subset_count,
    m.id AS member,
    m.count AS member_count,
    TRUE
{% if consequent %}
    AND {{ among("l.item", consequent) }}
{% endif %}
{% if antecedent %}
    -- Items move in order, so one that may not stay on the left cannot be passed over.
    AND l.position <= min(CASE WHEN {{ among("l.item", antecedent) }} THEN l.length ELSE l.position END)
        OVER (PARTITION BY l.itemset)
{% endif %}
    AS movable
FROM subsets AS l
JOIN (SELECT id, group_id, count, items[1] AS item FROM {{ itemsets }} WHERE length = 1) AS m
    ON m.group_id = l.group_id AND m.item = l.item
