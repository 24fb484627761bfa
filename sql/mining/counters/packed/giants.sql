-- In: the baskets. Out: a row for each item of the few that are too long to be cut into pairs.
WITH giants AS (
    SELECT row_number() OVER () AS basket, base, items, weight
    FROM {{ baskets.relation }}
    WHERE size > {{ baskets.longest }}
)
SELECT basket, base + code AS root, code, weight
FROM (SELECT basket, base, weight, unnest(items) AS code FROM giants) AS spread
