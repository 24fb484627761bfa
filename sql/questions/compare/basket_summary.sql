-- In: the baskets of one set. Out: their weight, and how many vary in weight.
SELECT coalesce(sum(weight), 0), count(*) FILTER (WHERE heaviest > weight) FROM {{ baskets }}
