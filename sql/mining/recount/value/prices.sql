-- In: the lines, and the frequent itemsets. Out: each frequent item's value, and its `price` if
-- it has the same amount in every basket: one amount on all lines, and no basket with two.
WITH sold AS (
    SELECT
        {% if lines.grouped %}group_id{% else %}1 AS group_id{% endif %},
        item,
        coalesce(sum(value * times), 0) AS value,
        sum(times) AS lines,
        min(coalesce(value, 0)) AS lowest,
        max(coalesce(value, 0)) AS highest
    FROM {{ lines.relation }}
    GROUP BY {% if lines.grouped %}group_id, {% endif %}item
)
SELECT
    i.id,
    s.group_id,
    s.item,
    s.value,
    -- Under a taxonomy, two items of an itemset may stand for one line.
    CASE WHEN s.lowest = s.highest AND s.lines = i.count AND {{ not lines.related }} THEN s.lowest END AS price
FROM sold AS s
JOIN (SELECT * FROM {{ itemsets }} WHERE length = 1) AS i ON i.group_id = s.group_id AND i.items[1] = s.item
