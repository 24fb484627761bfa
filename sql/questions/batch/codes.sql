-- In: the offers. Out: a code for each of their items in each group, the rarest first,
-- so that the walk along a left side ends early for most baskets.
WITH used AS (
    SELECT group_id, item FROM {{ offers }}
    UNION
    SELECT group_id, item
    FROM (
        SELECT group_id, unnest(items) AS item
        FROM {{ stored.itemsets }}
        WHERE id IN (SELECT antecedent FROM {{ offers }})
    ) AS members
)
SELECT i.group_id, i.item, CAST(row_number() OVER (ORDER BY i.count, i.group_id, i.item) AS INTEGER) AS code
FROM used
JOIN {{ stored.all_items }} AS i ON i.group_id = used.group_id AND i.item = used.item
