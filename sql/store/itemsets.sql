-- The frequent itemsets.
{% from "store/macros.sql" import itemset_columns, segment %}
SELECT {{ segment(shape.by) }}{{ itemset_columns(shape) }}
FROM {{ itemsets }} AS i
JOIN {{ groups }} AS g ON g.group_id = i.group_id
