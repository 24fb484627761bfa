-- In: the baskets. Out: a row for each item of the few that are too long to be cut into pairs.
{% from "ids.sql" import unique_id %}
WITH giants AS (
    SELECT {{ unique_id() }} AS basket, base, items, weight
    FROM {{ baskets.relation }}
    WHERE size > {{ baskets.longest }}
)
SELECT basket, base + code AS root, code, weight
FROM (SELECT basket, base, weight, unnest(items) AS code FROM giants) AS spread
