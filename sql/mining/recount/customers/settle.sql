-- In: the projected baskets. Out: the same, but a customer with one basket that holds all the
-- slots of their others keeps only that one. Such customers merge, as the `weight` of a stand-in.
WITH bought AS MATERIALIZED (
    SELECT unit, customer, bit_or(mask) AS mask, bit_or(mask) = max(mask) AS is_settled
    FROM {{ projected }}
    GROUP BY unit, customer
)
SELECT unit, mask, -mask AS customer, count(*) AS weight FROM bought WHERE is_settled GROUP BY unit, mask
UNION ALL
SELECT p.unit, p.mask, p.customer, 1
FROM {{ projected }} AS p
JOIN (SELECT unit, customer FROM bought WHERE NOT is_settled) AS b ON b.unit = p.unit AND b.customer = p.customer
