-- In: the stored tables. Out: the frequent items, commonest first, each with its number of rules.
WITH frequent AS (
    SELECT items[1] AS item, sum(count) AS baskets FROM {{ itemsets }} WHERE length = 1 GROUP BY items[1]
),
described AS (
    SELECT
        item,
        {{ "min(label)" | safe if shape.labelled else none }} AS label,
        {{ "min(category)" | safe if shape.categorized else none }} AS category
    FROM {{ items }}
    GROUP BY item
)
{% if rules %},
totals AS (
    SELECT item, sum(rules) AS rules
    FROM (
        SELECT unnest(i.items) AS item, r.rules
        FROM (SELECT itemset, count(*) AS rules FROM {{ rules }} GROUP BY itemset) AS r
        JOIN {{ itemsets }} AS i ON i.id = r.itemset
    ) AS members
    GROUP BY item
)
{% endif %}
SELECT f.item, d.label, d.category, f.baskets, {{ "coalesce(t.rules, 0)" | safe if rules else 0 }} AS rules
FROM frequent AS f
JOIN described AS d ON d.item = f.item
{% if rules %}
LEFT JOIN totals AS t ON t.item = f.item
{% endif %}
ORDER BY f.baskets DESC, f.item ASC
