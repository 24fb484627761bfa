-- In: the frequent itemsets, and their items' names. Out: those of length {{ k }}, each with its
-- items' labels, names and categories in the order of the items.
{% macro of_members(column) -%}
[{% for i in range(1, k + 1) %}d{{ i }}.{{ column | safe }}{% if not loop.last %}, {% endif %}{% endfor %}]
{%- endmacro %}
SELECT
    s.*
{%- if shape.labelled %},
    {{ of_members("label") }} AS labels,
    {{ of_members("name") }} AS names
{%- endif %}
{%- if shape.categorized %},
    {{ of_members("category") }} AS categories
{%- endif +%}
FROM {{ itemsets }} AS s
{% for i in range(1, k + 1) %}
JOIN {{ names }} AS d{{ i }} ON d{{ i }}.item = s.items[{{ i }}]
{% endfor %}
WHERE s.length = {{ k }}
