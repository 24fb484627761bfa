-- In: the gathered baskets. Out: how many have one typical size, and about how many of those differ.
SELECT count(*), approx_count_distinct(list_bit_xor(list_transform(items, lambda code: hash(code))))
FROM {{ gathered }}
WHERE part = 0 AND size = {{ size }}
