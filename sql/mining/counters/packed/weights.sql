-- In: projected rows. Out: the highest weight, and a bound on the bits that `pack` gives them all.
SELECT coalesce(max(weight), 1), coalesce(sum(least(weight, 2 * bit_count(weight))), 0) FROM {{ projected }}
