-- In: the lines. Out: a number for each customer.
SELECT customer, CAST(row_number() OVER (ORDER BY customer) AS INTEGER) AS number
FROM (SELECT DISTINCT customer FROM {{ lines.relation }} WHERE customer IS NOT NULL) AS customers
