-- In: the bits of L_k. Out: id ranges that hold about {{ blocks }} blocks each.
{% from "macros.sql" import ranges_of_costs %}
WITH costs AS (
    SELECT id, count(*) AS cost FROM {{ bits }} GROUP BY id
)
{{ ranges_of_costs(blocks) }}
