-- In: the itemsets of two or more items found at guessed thresholds.
-- Out: the fewest that a group has, among those whose guess was above the safe threshold.
WITH found AS (
{% for level in levels %}
    SELECT group_id FROM {{ level }}{% if not loop.last %} UNION ALL{% endif +%}
{% endfor %}
)
SELECT min(f.itemsets)
FROM (SELECT group_id, count(*) AS itemsets FROM found GROUP BY group_id) AS f
JOIN {{ guess }} AS g ON g.group_id = f.group_id
JOIN {{ safe }} AS s ON s.group_id = f.group_id AND s.min_count < g.min_count
