-- In: the gathered baskets. Out: how many have one typical size, and about how many of those differ.
SELECT count(*), approx_count_distinct(hash(list_sort(items))) FROM {{ gathered }} WHERE part = 0 AND size = {{ size }}
