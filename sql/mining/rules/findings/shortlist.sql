-- In: the rules with evidence. Out: the best of them in order of merit, a row for each of their
-- items. Items with one label are of one `kind`, and no kind is in more than {{ per_item }} of the rules.
{% from "macros.sql" import among, ratio %}
{% from "store/macros.sql" import crosses %}
WITH singles AS (
    SELECT
        s.id,
        {% if shape.labelled %}min(s.id) OVER (PARTITION BY s.group_id, s.labels[1]){% else %}s.id{% endif %} AS kind,
        {{ ratio("s.count", "g.transactions") }} AS support
    FROM {{ itemsets }} AS s
    JOIN {{ groups }} AS g ON g.group_id = s.group_id
    -- An item that the user asked about may be in every rule.
    WHERE s.length = 1{% if named %} AND NOT {{ among("s.items[1]", named) }}{% endif +%}
),
members AS (
    SELECT l.itemset, s.id AS member, s.kind, s.support
    FROM {{ links }} AS l
    JOIN singles AS s ON s.id = l.member
    WHERE l.itemset IN (SELECT itemset FROM {{ evidence }})
),
makeup AS (
    SELECT itemset, max(support) AS support, count(*) - count(DISTINCT kind) AS repeats
    FROM members
    GROUP BY itemset
),
ordered AS (
    SELECT
        e.*,
        row_number() OVER (
            PARTITION BY e.group_id
            ORDER BY
                -- An item that is in most baskets rides along with anything.
                CASE WHEN c.support > 0.5 THEN 1 ELSE 0 END ASC,
{% if shape.categorized %}
                CASE WHEN {{ crosses() }} THEN 0 ELSE 1 END ASC,
{% endif %}
                -- That yoghurt goes with yoghurt is no news.
                coalesce(c.repeats, 0) ASC,
                e.score * (1 - coalesce(c.support, 0)) DESC,
                lhs.items ASC,
                rhs.items ASC
        ) AS merit
    FROM {{ evidence }} AS e
    LEFT JOIN makeup AS c ON c.itemset = e.itemset
    JOIN {{ itemsets }} AS lhs ON lhs.id = e.antecedent
    JOIN {{ itemsets }} AS rhs ON rhs.id = e.consequent
),
turns AS (
    SELECT o.*, m.member, m.kind, dense_rank() OVER (PARTITION BY m.kind ORDER BY o.merit ASC) AS turn
    FROM ordered AS o
    LEFT JOIN members AS m ON m.itemset = o.itemset
),
in_turn AS (
    SELECT *, dense_rank() OVER (PARTITION BY group_id ORDER BY merit ASC) AS place
    FROM turns AS t
    WHERE NOT EXISTS (
        SELECT 1 FROM turns AS late
        WHERE late.itemset = t.itemset AND late.kind IS NOT NULL AND late.turn > {{ per_item }}
    )
)
SELECT group_id, itemset, antecedent, consequent, strength, place, member, kind
FROM in_turn
WHERE place <= {{ length }}
