-- In: lines with no weights. Out: each group's N.
SELECT {% if lines.grouped %}group_id{% else %}1 AS group_id{% endif %}, count(*) AS transactions
FROM (
    SELECT DISTINCT {% if lines.grouped %}group_id, {% endif %}{{ numbered("basket", lines.keys) }}
    FROM {{ lines.relation }}
) AS baskets
{% if lines.grouped %}
GROUP BY group_id
{% endif %}
