-- In: the lines and their ancestors.
-- Out: each line with its item as text, and once more for each ancestor. `leaf` is the item sold.
{% set rest %}
{{ numbered("l.basket", lines.keys) }}
{%- if lines.grouped %}, l.segment{% endif %}
{%- if lines.weighted %}, l.weight{% endif %}
{%- if lines.with_customers %}, l.customer{% endif %}
{%- if lines.with_marks %}, l.mark{% endif %}
{%- if lines.valued %}, l.value, CAST(l.item AS TEXT) AS leaf{% endif %}
{% endset %}
SELECT {{ rest }}, CAST(l.item AS TEXT) AS item
FROM {{ lines.relation }} AS l
UNION ALL
SELECT {{ rest }}, a.ancestor
FROM {{ lines.relation }} AS l
JOIN {{ ancestors }} AS a ON a.item = CAST(l.item AS TEXT)
