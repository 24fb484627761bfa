-- The reserve: the frequent itemsets and those that come near, in their items' numbers.
SELECT items, count, is_exact FROM {{ state.reserve.itemsets }}
