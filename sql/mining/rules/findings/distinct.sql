-- In: the shortlist. Out: its rules that are no near-copy of a better one, ranked.
-- In a near-copy, each item is of a kind that the better rule holds, or else goes with one of that
-- rule's items nearly as strongly as either rule's own items go together.
{% from "macros.sql" import ratio %}
WITH ties AS (
    SELECT l.member, l.subset AS other, ln({{ ratio("l.count", "l.member_count") }} * g.transactions / l.subset_count) AS strength
    FROM {{ links }} AS l
    JOIN {{ groups }} AS g ON g.group_id = l.group_id
    WHERE l.member IN (SELECT member FROM {{ shortlist }}) AND l.subset IN (SELECT member FROM {{ shortlist }})
{% if kin %}
    -- An item and its ancestor are never counted together, and nothing is closer.
    UNION ALL
    SELECT x.id, y.id, CAST('Infinity' AS DOUBLE)
    FROM (SELECT group_id, items[1] AS one, items[2] AS other FROM {{ kin }}
        UNION ALL SELECT group_id, items[2], items[1] FROM {{ kin }}) AS k
    JOIN {{ itemsets }} AS x ON x.length = 1 AND x.group_id = k.group_id AND x.items[1] = k.one
    JOIN {{ itemsets }} AS y ON y.length = 1 AND y.group_id = k.group_id AND y.items[1] = k.other
{% endif %}
),
alike AS (
    SELECT r.itemset, r.member, better.itemset AS better, 1 AS same
    FROM {{ shortlist }} AS r
    JOIN {{ shortlist }} AS better ON better.kind = r.kind AND better.place < r.place
    UNION ALL
    SELECT r.itemset, r.member, better.itemset, 0
    FROM {{ shortlist }} AS r
    JOIN ties AS t ON t.member = r.member
    JOIN {{ shortlist }} AS better ON better.member = t.other AND better.place < r.place
    WHERE t.strength >= greatest({{ weakest_tie }}, {{ nearly }} * r.strength, {{ nearly }} * better.strength)
),
rules AS (
    SELECT group_id, itemset, antecedent, consequent, place, count(*) AS members
    FROM {{ shortlist }}
    GROUP BY group_id, itemset, antecedent, consequent, place
),
copies AS (
    SELECT a.itemset
    FROM alike AS a
    JOIN rules AS r ON r.itemset = a.itemset
    GROUP BY a.itemset, a.better, r.members
    HAVING count(DISTINCT a.member) = r.members OR count(DISTINCT CASE WHEN a.same = 1 THEN a.member END) > 1
),
ranked AS (
    SELECT antecedent, consequent, CAST(row_number() OVER (PARTITION BY group_id ORDER BY place ASC) AS INTEGER) AS rank
    FROM rules AS r
    WHERE NOT EXISTS (SELECT 1 FROM copies AS c WHERE c.itemset = r.itemset)
)
SELECT f.rank, r.*
FROM {{ rules }} AS r
JOIN ranked AS f ON f.antecedent = r.antecedent AND f.consequent = r.consequent
WHERE f.rank <= {{ most }}
