-- In: some baskets, whose signatures tell their items. Out: one for each set of items, with one amount for each item.
WITH baskets AS MATERIALIZED (
    SELECT * FROM {{ baskets }}
),
added AS (
    SELECT signature, code, sum(amount) AS amount
    FROM (SELECT signature, unnest(codes) AS code, unnest(amounts) AS amount FROM baskets) AS lines
    GROUP BY signature, code
)
SELECT list(code) AS codes, list(amount) AS amounts, signature FROM added GROUP BY signature
