-- In: the thresholds and the frequent itemsets. Out: each group's N, minimum count and yield.
SELECT
    t.group_id,
{% if segments %}
    s.segment,
{% endif %}
    t.transactions,
    t.min_count,
    coalesce(found.itemsets, 0) AS itemsets
FROM {{ thresholds }} AS t
{% if segments %}
JOIN {{ segments }} AS s ON s.group_id = t.group_id
{% endif %}
LEFT JOIN (
    SELECT group_id, count(*) AS itemsets
    FROM (
{% for level in levels %}
        SELECT group_id FROM {{ level.table }}{% if not loop.last %} UNION ALL{% endif +%}
{% endfor %}
    ) AS every_level
    GROUP BY group_id
) AS found ON found.group_id = t.group_id
