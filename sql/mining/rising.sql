-- In: L_2 up to L_k, and the thresholds. Out: the groups whose threshold may still rise under --top-k.
-- It takes {{ top_k }} itemsets above the threshold: those found, and at most every combination of siblings.
WITH above AS (
{% for table in found %}
    SELECT l.group_id, CAST(count(*) AS DOUBLE) AS itemsets
    FROM {{ table }} AS l
    JOIN {{ thresholds }} AS t ON t.group_id = l.group_id AND l.n > t.min_count
    GROUP BY l.group_id
    UNION ALL
{% endfor %}
    SELECT l.group_id, power(2, least(count(*), 100)) - least(count(*), 100) - 1 AS itemsets
    FROM {{ level }} AS l
    JOIN {{ thresholds }} AS t ON t.group_id = l.group_id AND l.n > t.min_count
    GROUP BY l.group_id, l.prefix
)
SELECT group_id FROM above GROUP BY group_id HAVING sum(itemsets) >= {{ top_k }}
