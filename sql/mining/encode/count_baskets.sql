-- In: one slice of lines with no weights. Out: how many baskets each group has in it.
{% from "macros.sql" import in_slice %}
SELECT {% if lines.grouped %}group_id{% else %}1 AS group_id{% endif %}, count(*) AS weight
FROM (
    SELECT DISTINCT {% if lines.grouped %}group_id, {% endif %}{{ numbered("basket", lines.keys) }}
    FROM {{ lines.relation }}
    WHERE {{ in_slice(slice) }}
) AS baskets
{% if lines.grouped %}
GROUP BY group_id
{% endif %}
