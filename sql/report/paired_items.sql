-- In: the stored itemsets. Out: how many items are in some pair, counted once in each group.
SELECT count(*)
FROM (
    SELECT DISTINCT group_id, item
    FROM (SELECT group_id, unnest(items) AS item FROM {{ itemsets }} WHERE length = 2) AS members
) AS paired
