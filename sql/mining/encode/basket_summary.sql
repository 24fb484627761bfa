-- In: the gathered baskets. Out: their sizes' sum, weighted sum and sum of squares; the weight
-- of those with over {{ long }} items; and how many vary in weight.
SELECT
    coalesce(sum(size), 0),
    coalesce(sum(CAST(size AS DOUBLE) * weight), 0),
    coalesce(sum(CAST(size AS BIGINT) * size), 0),
    coalesce(sum(weight) FILTER (WHERE size > {{ long }}), 0),
    count(*) FILTER (WHERE heaviest > weight)
FROM {{ gathered }}
