-- In: the frequent itemsets. Out: how many there are, their items in all, and the longest.
SELECT count(*), coalesce(sum(length), 0), coalesce(max(length), 0) FROM {{ itemsets }}
