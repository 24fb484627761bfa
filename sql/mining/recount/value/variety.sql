-- In: some baskets. Out: among the first {{ count }}, how many different sets of items there are.
SELECT count(DISTINCT signature) FROM (SELECT signature FROM {{ baskets }} LIMIT {{ count }}) AS sampled
