-- In: the stored rules. Out: the itemsets that one of them is made of.
SELECT id, group_id, items
FROM {{ stored.itemsets }}
WHERE id IN (SELECT unnest([itemset, antecedent, consequent]) FROM {{ stored.rules }})
