-- In: the lines. Out: about how many baskets they make.
SELECT approx_count_distinct(hash({{ numbered("basket", lines.keys) }})) FROM {{ lines.relation }}
