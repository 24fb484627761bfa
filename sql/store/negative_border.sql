-- The negative border: infrequent itemsets whose proper subsets are all frequent.
-- They are the infrequent items, and the candidates of apriori-gen that did not make it.
{% from "store/macros.sql" import segment %}
WITH singles AS (
    SELECT i.group_id, [i.item] AS items, i.count >= g.min_count AS is_frequent
    FROM {{ items }} AS i
    JOIN {{ groups }} AS g ON g.group_id = i.group_id
    WHERE i.eligible
),
frequent AS (
    SELECT group_id, items, 1 AS length FROM singles WHERE is_frequent
    UNION ALL
    SELECT group_id, items, length FROM {{ itemsets }} WHERE length > 1
),
parents AS (
    SELECT group_id, items, length, items[:length - 1] AS prefix, items[length] AS last_item
    FROM frequent
{% if max_length %}
    WHERE length < {{ max_length }}
{% endif %}
),
joined AS (
    SELECT p.group_id, list_append(p.items, q.last_item) AS items, p.length + 1 AS length
    FROM parents AS p
    JOIN parents AS q ON q.group_id = p.group_id AND q.prefix = p.prefix AND q.last_item > p.last_item
),
infrequent AS (
    SELECT *
    FROM joined AS c
    WHERE NOT EXISTS (SELECT 1 FROM frequent AS f WHERE f.group_id = c.group_id AND f.items = c.items)
{% if kin %}
        AND NOT EXISTS (SELECT 1 FROM {{ kin }} AS r WHERE r.group_id = c.group_id AND r.items = c.items)
{% endif %}
),
subsets AS (
    SELECT group_id, items, list_filter(items, lambda other: other <> item) AS rest
    FROM (SELECT group_id, items, unnest(items[:length - 2]) AS item FROM infrequent) AS spread
),
pruned AS (
    SELECT group_id, items
    FROM subsets AS s
    WHERE NOT EXISTS (SELECT 1 FROM frequent AS f WHERE f.group_id = s.group_id AND f.items = s.rest)
),
border AS (
    SELECT group_id, items, 1 AS length FROM singles WHERE NOT is_frequent
    UNION ALL
    SELECT group_id, items, length
    FROM infrequent AS c
    WHERE NOT EXISTS (SELECT 1 FROM pruned AS p WHERE p.group_id = c.group_id AND p.items = c.items)
)
SELECT {{ segment(shape.by) }}b.items, b.length
FROM border AS b
JOIN {{ groups }} AS g ON g.group_id = b.group_id
