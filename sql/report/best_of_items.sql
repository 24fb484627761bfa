-- In: the scored rules. Out: each item's best by one measure in each group, with their places.
-- Its very best, in any group, gets the place `first`.
-- An item's best rules lie in its best itemsets, and there are far fewer of those to sort.
WITH peaks AS (
    SELECT itemset, max({{ measure }}) AS score FROM {{ scored }} GROUP BY itemset
),
members AS (
    SELECT i.group_id, unnest(i.items) AS item, p.itemset, p.score, i.count, i.length
    FROM peaks AS p
    JOIN {{ itemsets }} AS i ON i.id = p.itemset
),
best_itemsets AS (
    SELECT
        group_id,
        item,
        itemset,
        score,
        row_number() OVER (PARTITION BY group_id, item ORDER BY score DESC, count DESC, length ASC, itemset ASC) AS place
    FROM members
),
best_rules AS (
    SELECT
        b.item,
        r.antecedent,
        r.consequent,
        r.count,
        row_number() OVER (
            PARTITION BY r.group_id, b.item
            ORDER BY r.{{ measure }} DESC, r.count DESC, r.length ASC, r.itemset ASC, r.antecedent ASC
        ) AS place
    FROM {{ scored }} AS r
    JOIN (
        -- Each of these itemsets has a rule that reaches the last one's score.
        SELECT item, itemset, max(CASE WHEN place = {{ each }} THEN score END) OVER (PARTITION BY group_id, item) AS bar
        FROM best_itemsets
        WHERE place <= {{ each }}
    ) AS b ON b.itemset = r.itemset
    WHERE r.{{ measure }} >= coalesce(b.bar, r.{{ measure }})
)
SELECT
    antecedent,
    consequent,
    CAST(CASE
        WHEN row_number() OVER (PARTITION BY item ORDER BY place ASC, count DESC, antecedent ASC) = 1 THEN {{ first }}
        ELSE place
    END AS INTEGER) AS place
FROM best_rules
WHERE place <= {{ each }}
