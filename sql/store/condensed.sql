{% if kind == "closed" %}
-- Closed itemsets: no superset has the same count.
{% elif kind == "maximal" %}
-- Maximal itemsets, the positive border: no superset is frequent.
{% else %}
-- Generators: no subset has the same count, not even the empty one.
{% endif %}
-- Supersets and subsets that differ by one item are enough to tell.
{% from "store/macros.sql" import itemset_columns, segment %}
{% from "mining/rules/macros.sql" import subsets %}
WITH links AS (
    {{ subsets(itemsets) }}
)
SELECT {{ segment(shape.by) }}{{ itemset_columns(shape) }}
FROM {{ itemsets }} AS i
JOIN {{ groups }} AS g ON g.group_id = i.group_id
{% if kind == "closed" %}
WHERE NOT EXISTS (SELECT 1 FROM links AS l WHERE l.subset = i.id AND l.count = l.subset_count)
{% elif kind == "maximal" %}
WHERE NOT EXISTS (SELECT 1 FROM links AS l WHERE l.subset = i.id)
{% else %}
WHERE i.count < g.transactions
    AND NOT EXISTS (SELECT 1 FROM links AS l WHERE l.itemset = i.id AND l.count = l.subset_count)
{% endif %}
