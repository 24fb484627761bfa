-- In: the rules and the links. Out: for each itemset, its most confident rule with one item on the
-- right that is clearly above chance, with a score for the evidence behind it.
{% from "macros.sql" import ratio %}
{% from "mining/chance.sql" import above_chance %}
WITH plain AS (
    SELECT r.*, rhs.item
    FROM {{ rules }} AS r
    JOIN (SELECT id, items[1] AS item FROM {{ itemsets }} WHERE length = 1) AS rhs ON rhs.id = r.consequent
),
-- A longer rule is measured against the best of the rules with one item less on the left.
simpler AS (
    SELECT r.itemset, r.consequent, max({{ ratio("whole.subset_count", "side.subset_count") }}) AS confidence
    FROM plain AS r
    JOIN {{ links }} AS side ON side.itemset = r.antecedent
    JOIN {{ links }} AS whole ON whole.itemset = r.itemset AND whole.member = side.member
    GROUP BY r.itemset, r.consequent
),
-- Among many tries, chance alone gives some that look good.
tries AS (
    SELECT
        group_id,
        greatest(count(*), CAST(power(count(*) FILTER (WHERE length = 1), 2) / 2 AS BIGINT)) AS tries
    FROM {{ itemsets }}
    GROUP BY group_id
),
rates AS (
    SELECT
        r.*,
        t.tries,
{% if shape.with_customers %}
        -- A customer who buys the same again and again is one piece of evidence.
        CAST(r.antecedent_count AS DOUBLE) * greatest(whole.customers, 1) / r.count AS a,
{% else %}
        CAST(r.antecedent_count AS DOUBLE) AS a,
{% endif %}
        {{ ratio("r.count", "r.antecedent_count") }} AS seen,
        greatest({{ ratio("r.consequent_count", "g.transactions") }}, coalesce(s.confidence, 0)) AS expected
    FROM plain AS r
    JOIN {{ groups }} AS g ON g.group_id = r.group_id
    JOIN tries AS t ON t.group_id = r.group_id
{% if shape.with_customers %}
    JOIN {{ itemsets }} AS whole ON whole.id = r.itemset
{% endif %}
    LEFT JOIN simpler AS s ON s.itemset = r.itemset AND s.consequent = r.consequent
),
telling AS (
    SELECT
        *,
        -- Wilson's lower bound on the confidence, at two standard errors.
        (seen + 2 / a - 2 * sqrt(seen * (1 - seen) / a + 1 / (a * a))) / (1 + 4 / a) AS assured,
        row_number() OVER (PARTITION BY itemset ORDER BY seen DESC, expected ASC, item DESC) AS place
    FROM rates
    WHERE {{ above_chance("a", "seen", "expected", "tries" | safe) }}
)
SELECT
    r.group_id,
    r.itemset,
    r.antecedent,
    r.consequent,
    ln(r.seen / r.expected) AS strength,
    -- The baskets at stake, discounted steeply as the assured lift comes near to 1.
    r.a * r.assured * power(1 - r.expected / r.assured, {{ steepness }}) AS score
FROM telling AS r
WHERE r.place = 1 AND r.assured > r.expected
