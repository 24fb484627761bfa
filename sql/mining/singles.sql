-- In: the items with their exact counts, and the thresholds. Out: L_1.
-- Every L_k has these columns, with item_1 < ... < item_k as ids of L_1, and the same items as
-- the user knows them in value_1 < ... < value_k. Itemsets that share a `prefix` have consecutive ids.
WITH frequent AS (
    SELECT i.*
    FROM {{ items }} AS i
    JOIN {{ thresholds }} AS t ON t.group_id = i.group_id
    WHERE i.eligible AND i.n >= t.min_count{% if commonest %} AND i.code < {{ commonest }}{% endif +%}
),
bases AS (
    SELECT group_id, sum(max(code) + 1) OVER (ORDER BY group_id) - (max(code) + 1) AS base
    FROM frequent
    GROUP BY group_id
),
numbered AS (
    SELECT
        *,
        CAST(row_number() OVER (
            ORDER BY group_id, {% if rarest_first %}code DESC{% else %}item{% endif +%}
        ) - 1 AS INTEGER) AS id
    FROM frequent
)
SELECT
    f.id,
    f.group_id,
    f.group_id AS prefix,
    f.id AS item_1,
    f.n,
    f.item AS value_1,
    f.code,
    CAST(b.base + f.code AS INTEGER) AS root
FROM numbered AS f
JOIN bases AS b ON b.group_id = f.group_id
