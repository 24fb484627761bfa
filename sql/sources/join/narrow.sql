-- In: rows. Out: the columns that are still needed.
SELECT {{ columns }}
FROM {{ rows }}
{% if in_order %}
ORDER BY sqlapriori_place
{% endif %}
