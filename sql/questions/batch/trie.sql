-- In: the offers and the codes. Out: their left sides as a prefix tree whose root is node 0.
-- `code` leads from `parent` to `node`; `antecedent` is the left side that ends there, if any.
WITH members AS (
    SELECT m.id, m.length, c.code, CAST(row_number() OVER (PARTITION BY m.id ORDER BY c.code) AS INTEGER) AS depth
    FROM (
        SELECT id, group_id, length, unnest(items) AS item
        FROM {{ stored.itemsets }}
        WHERE id IN (SELECT antecedent FROM {{ offers }})
    ) AS m
    JOIN {{ codes }} AS c ON c.group_id = m.group_id AND c.item = m.item
),
paths AS (
    SELECT id, list_sort(list(code)) AS codes FROM members GROUP BY id
),
nodes AS (
    SELECT m.id, m.length, m.code, m.depth, CAST(dense_rank() OVER (ORDER BY p.codes[:m.depth]) AS INTEGER) AS node
    FROM members AS m
    JOIN paths AS p ON p.id = m.id
),
edges AS (
    SELECT id, length, code, depth, node, lag(node, 1, 0) OVER (PARTITION BY id ORDER BY depth) AS parent
    FROM nodes
)
SELECT
    node,
    parent,
    code,
    depth,
    max(length) > depth AS grows,
    max(CASE WHEN length = depth THEN id END) AS antecedent
FROM edges
GROUP BY node, parent, code, depth
