-- In: the stored rules. Out: ranges of their itemsets that have about {{ size }} rules each.
{% from "macros.sql" import ranges_of_costs %}
WITH costs AS (
    SELECT itemset AS id, count(*) AS cost FROM {{ rules }} GROUP BY itemset
)
{{ ranges_of_costs(size) }}
