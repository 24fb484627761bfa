-- In: the levels so far, and some higher supports. Out: how many itemsets of each length each would leave.
{% from "mining/choice/macros.sql" import at_each %}
WITH counts AS (
{% for level in levels %}
    SELECT {{ loop.index }} AS k, group_id, n, count(*) AS itemsets FROM {{ level }} GROUP BY group_id, n
{% if not loop.last %}
    UNION ALL
{% endif %}
{% endfor %}
)
SELECT s.step, c.k, sum(c.itemsets)
FROM counts AS c
{{ at_each(supports, thresholds) }}
GROUP BY s.step, c.k
