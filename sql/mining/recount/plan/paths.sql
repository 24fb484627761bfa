-- In: a range of the itemsets, and the codes. Out: each as its codes, ascending, if all its items have one.
{% from "macros.sql" import within %}
SELECT m.id, 0 AS unit, list_sort(list(c.code)) AS codes
FROM (
    SELECT id, group_id, len(items) AS length, unnest(items) AS item FROM {{ itemsets }} WHERE {{ within("id", span) }}
) AS m
JOIN {{ codes }} AS c ON c.group_id = m.group_id AND c.item = m.item
GROUP BY m.id, m.length
HAVING count(*) = m.length
