-- In: the lines. Out: how many each item has in each group.
SELECT {% if lines.grouped %}group_id{% else %}1 AS group_id{% endif %}, item, count(*) AS lines
FROM {{ lines.relation }}
GROUP BY {% if lines.grouped %}group_id, {% endif %}item
