-- The negative border: infrequent itemsets whose proper subsets are all frequent.
-- They are the infrequent items, and the candidates of apriori-gen that did not make it.
-- There may be billions, so they stream: every test is a lookup in what is stored, and a
-- condition on `length` leaves out whole branches.
{% from "store/macros.sql" import segment %}
{% from "mining/rules/macros.sql" import subsets %}
WITH singles AS (
    SELECT group_id, item, row_number() OVER (ORDER BY group_id ASC, item ASC) AS code
    FROM {{ items }} AS i
    WHERE eligible AND count >= (SELECT g.min_count FROM {{ groups }} AS g WHERE g.group_id = i.group_id)
),
pairs AS (
    SELECT a.code AS first_code, b.code AS last_code, p.is_frequent
    FROM (
        SELECT group_id, items, TRUE AS is_frequent FROM {{ itemsets }} WHERE length = 2
{% if kin %}
        UNION ALL
        SELECT group_id, items, FALSE FROM {{ kin }}
{% endif %}
    ) AS p
    JOIN singles AS a ON a.group_id = p.group_id AND a.item = p.items[1]
    JOIN singles AS b ON b.group_id = p.group_id AND b.item = p.items[2]
),
-- Each longer itemset as its prefix and its last item, and with each of its subsets.
links AS (
    {{ subsets(itemsets) }}
),
extensions AS (
    SELECT l.itemset, l.length, l.subset AS prefix, s.code
    FROM links AS l
    JOIN singles AS s ON s.group_id = l.group_id AND s.item = l.item
    WHERE l.position = l.length
),
joined AS (
    SELECT p.itemset, q.code
    FROM extensions AS p
    JOIN extensions AS q ON q.prefix = p.prefix AND q.code > p.code
    -- The one subset that rules out most.
    JOIN pairs AS ends ON ends.first_code = p.code AND ends.last_code = q.code AND ends.is_frequent
    WHERE NOT EXISTS (SELECT 1 FROM extensions AS e WHERE e.prefix = p.itemset AND e.code = q.code)
{% if max_length %}
        AND p.length < {{ max_length }}
{% endif %}
),
pruned AS (
    SELECT c.itemset, c.code
    FROM joined AS c
    JOIN links AS l ON l.itemset = c.itemset
    JOIN extensions AS e ON e.prefix = l.subset AND e.code = c.code
    GROUP BY c.itemset, c.code, l.length
    HAVING count(*) = l.length
)
SELECT {{ segment(shape.by) }}[i.item] AS items, 1 AS length
FROM {{ items }} AS i
JOIN {{ groups }} AS g ON g.group_id = i.group_id
WHERE i.eligible AND coalesce(i.count, 0) < g.min_count
{% if max_length != 1 %}
UNION ALL
SELECT {{ segment(shape.by) }}[a.item, b.item], 2
FROM singles AS a
JOIN singles AS b ON b.group_id = a.group_id AND b.code > a.code
JOIN {{ groups }} AS g ON g.group_id = a.group_id
WHERE NOT EXISTS (SELECT 1 FROM pairs AS p WHERE p.first_code = a.code AND p.last_code = b.code)
UNION ALL
SELECT {{ segment(shape.by) }}list_append(i.items, s.item), greatest(i.length + 1, 3)
FROM pruned AS c
JOIN {{ itemsets }} AS i ON i.id = c.itemset
JOIN singles AS s ON s.code = c.code
JOIN {{ groups }} AS g ON g.group_id = i.group_id
{% endif %}
