-- In: the groups. Out: how many have no frequent itemset, and their baskets.
SELECT count(*), coalesce(sum(transactions), 0) FROM {{ groups }} WHERE itemsets = 0
