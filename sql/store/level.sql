-- L_{{ k }}: the frequent itemsets of length {{ k }}, an item to a column.
{% from "store/macros.sql" import segment %}
SELECT
    {{ segment(shape.by) }}
{%- for i in range(1, k + 1) %}i.items[{{ i }}] AS item_{{ i }}, {% endfor +%}
    i.count,
    CAST(i.count AS DOUBLE) / g.transactions AS support{% if shape.valued %}, i.value{% endif %}
{%- if shape.with_customers %}, i.customers{% endif +%}
FROM {{ itemsets }} AS i
JOIN {{ groups }} AS g ON g.group_id = i.group_id
WHERE i.length = {{ k }}
