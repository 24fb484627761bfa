-- In: the related pairs of frequent items. Out: the same, as itemsets that may not be mined.
SELECT DISTINCT group_id, [value_1, value_2] AS items FROM {{ kin }}
