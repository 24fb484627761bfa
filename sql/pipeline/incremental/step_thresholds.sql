-- In: the steps. Out: the same, as the thresholds of a search in the changed baskets.
SELECT {% if segments %}g.group_id{% else %}s.group_id{% endif %}, s.changed AS transactions, s.step AS min_count
FROM {{ steps }} AS s
{% if segments %}
JOIN {{ segments }} AS g ON g.segment = s.group_id
{% endif %}
