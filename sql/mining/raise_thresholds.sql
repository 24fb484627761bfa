-- In: the itemsets of two or more items found so far, and the thresholds.
-- Out: each group's threshold, raised to the count of its itemset of rank {{ top_k }} if it has one.
WITH found AS (
{% for level in levels %}
    SELECT group_id, n FROM {{ level }}{% if not loop.last %} UNION ALL{% endif +%}
{% endfor %}
),
ranked AS (
    SELECT group_id, n, sum(count(*)) OVER (PARTITION BY group_id ORDER BY n DESC) AS as_frequent
    FROM found
    GROUP BY group_id, n
),
cutoffs AS (
    SELECT group_id, max(n) AS n FROM ranked WHERE as_frequent >= {{ top_k }} GROUP BY group_id
)
SELECT t.group_id, t.transactions, greatest(t.min_count, coalesce(c.n, 1)) AS min_count
FROM {{ thresholds }} AS t
LEFT JOIN cutoffs AS c ON c.group_id = t.group_id
