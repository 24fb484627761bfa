-- In: the itemsets, and what was recounted of them. Out: the itemsets with those columns too.
SELECT
    i.*
{%- if values %}, coalesce(v.value, 0) AS value{% endif %}
{%- if customers %}, coalesce(c.customers, 0) AS customers{% endif +%}
FROM {{ itemsets }} AS i
{% if values %}
LEFT JOIN {{ values }} AS v ON v.id = i.id
{% endif %}
{% if customers %}
LEFT JOIN {{ customers }} AS c ON c.id = i.id
{% endif %}
