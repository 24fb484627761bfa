-- Every item, frequent or not.
{% from "store/macros.sql" import segment %}
SELECT {{ segment(shape.by_beside(["lines"])) }}i.item, i.count, CAST(i.count AS DOUBLE) / g.transactions AS support
{%- if shape.labelled %}, i.label{% endif %}
{%- if shape.categorized %}, i.category{% endif %}
{%- if shape.with_lines %}, i.lines{% endif +%}
FROM {{ items }} AS i
JOIN {{ groups }} AS g ON g.group_id = i.group_id
