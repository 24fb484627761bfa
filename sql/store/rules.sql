-- The association rules. Every measure comes from four whole numbers: x baskets hold both sides,
-- a the left, c the right, and there are n in all. A measure that would be 0/0 is NULL.
{% from "store/macros.sql" import crosses, segment, words %}
WITH counted AS (
    SELECT
        r.*,
        CAST(r.count AS DOUBLE) AS x,
        CAST(r.antecedent_count AS DOUBLE) AS a,
        CAST(r.consequent_count AS DOUBLE) AS c,
        CAST(g.transactions AS DOUBLE) AS n,
        -- How far the sides are from independence, times n squared.
        CAST(r.count AS DOUBLE) * g.transactions - CAST(r.antecedent_count AS DOUBLE) * r.consequent_count AS excess
    FROM {{ rules }} AS r
    JOIN {{ groups }} AS g ON g.group_id = r.group_id
),
sides AS (
    SELECT i.*, {{ words("i", shape) }} AS words FROM {{ itemsets }} AS i
)
SELECT
{% if ranked %}
    r.rank,
{% endif %}
    {{ segment(shape.by) }}lhs.items AS antecedent,
    rhs.items AS consequent,
    r.count,
    r.antecedent_count,
    r.consequent_count,
    x / n AS support,
    x / a AS confidence,
    x * n / (a * c) AS lift,
    excess / (n * n) AS leverage,
    CASE WHEN x < a THEN a * (n - c) / (n * (a - x)) WHEN c < n THEN CAST('Infinity' AS DOUBLE) END AS conviction,
    x / (a + c - x) AS jaccard,
    x / sqrt(a * c) AS cosine,
    (x / a + x / c) / 2 AS kulczynski,
    abs(a - c) / (a + c - x) AS imbalance,
    excess / nullif(a * (n - c), 0) AS certainty,
    excess / nullif(greatest(x * (n - a), a * (c - x)), 0) AS zhangs_metric,
    n * excess * excess / nullif(a * c * (n - a) * (n - c), 0) AS chi_square,
{% if tested %}
    r.p_value,
{% endif %}
{% if shape.valued %}
    whole.value,
{% endif %}
{% if shape.with_customers %}
    whole.customers,
{% endif %}
{% if shape.labelled %}
    lhs.labels AS antecedent_labels,
    rhs.labels AS consequent_labels,
{% endif %}
    lhs.words || ' => ' || rhs.words AS rule
{%- if shape.categorized %},
    {{ crosses() }} AS cross_category
{%- endif +%}
FROM counted AS r
JOIN sides AS lhs ON lhs.id = r.antecedent
JOIN sides AS rhs ON rhs.id = r.consequent
{% if shape.valued or shape.with_customers %}
JOIN {{ itemsets }} AS whole ON whole.id = r.itemset
{% endif %}
{% if shape.by %}
JOIN {{ groups }} AS g ON g.group_id = r.group_id
{% endif %}
