-- In: the frequent itemsets, and some values. Out: the itemsets that have none yet.
SELECT id, group_id, items FROM {{ itemsets }} AS i WHERE NOT EXISTS (SELECT 1 FROM {{ priced }} AS p WHERE p.id = i.id)
