-- In: the gathered baskets. Out: their sizes' sum, weighted sum, sum of squares and maximum,
-- and how many vary in weight.
SELECT
    coalesce(sum(size), 0),
    coalesce(sum(CAST(size AS DOUBLE) * weight), 0),
    coalesce(sum(CAST(size AS BIGINT) * size), 0),
    coalesce(max(size), 0),
    count(*) FILTER (WHERE heaviest > weight)
FROM {{ gathered }}
