-- In: L_k. Out: id ranges whose itemsets give about {{ joined }} rows each in the self-join.
{% from "macros.sql" import ranges_of_costs %}
WITH costs AS (
    SELECT l.id, f.youngest - l.id AS cost
    FROM {{ level }} AS l
    JOIN (SELECT prefix, max(id) AS youngest FROM {{ level }} GROUP BY prefix) AS f ON f.prefix = l.prefix
)
{{ ranges_of_costs(joined) }}
