-- In: rules. Out: for each distinct 2x2 table among them, its number of rules and the p-value of
-- Fisher's one-sided test: the chance that independent sides share `count` baskets or more.
{% macro ln_choose(n, k) -%}
(lgamma({{ n | safe }} + 1) - lgamma({{ k | safe }} + 1) - lgamma({{ n | safe }} - ({{ k | safe }}) + 1))
{%- endmacro %}
WITH tables AS (
    SELECT
        r.group_id,
        r.count,
        r.antecedent_count,
        r.consequent_count,
        count(*) AS rules,
        CAST(r.count AS DOUBLE) AS x,
        CAST(r.antecedent_count AS DOUBLE) AS a,
        CAST(r.consequent_count AS DOUBLE) AS c,
        CAST(g.transactions AS DOUBLE) AS n
    FROM {{ rules }} AS r
    JOIN {{ groups }} AS g ON g.group_id = r.group_id
    GROUP BY r.group_id, r.count, r.antecedent_count, r.consequent_count, g.transactions
),
-- Sum the tail that lies away from the mean, as far as its terms show in double precision:
-- nine standard deviations, or until they have fallen by e^-40 at the rate of the first step.
reaches AS (
    SELECT
        *,
        x * n > a * c AS above_mean,
        ceil(30 + 9 * sqrt(a * c / n * (1 - a / n) * (1 - c / n))) AS reach,
        ceil(-40 / ln(greatest(1e-30, least(0.999999, (a - x) * (c - x) / ((x + 1) * (n - a - c + x + 1)))))) AS fall,
        {{ ln_choose("n", "c") }} AS ln_ways
    FROM tables
),
terms AS (
    SELECT
        *,
        unnest(generate_series(
            CAST(CASE WHEN above_mean THEN x ELSE greatest(0, a + c - n, x - reach) END AS BIGINT),
            CAST(CASE WHEN above_mean THEN least(a, c, x + reach, x + fall) ELSE x END AS BIGINT)
        )) AS shared
    FROM reaches
),
chances AS (
    SELECT *, {{ ln_choose("a", "shared") }} + {{ ln_choose("n - a", "c - shared") }} - ln_ways AS ln_chance
    FROM terms
),
tails AS (
    SELECT
        group_id, count, antecedent_count, consequent_count, rules, above_mean,
        sum(CASE WHEN ln_chance > -740 AND (above_mean OR shared < x) THEN exp(ln_chance) ELSE 0 END) AS tail
    FROM chances
    GROUP BY group_id, count, antecedent_count, consequent_count, rules, above_mean
)
SELECT
    group_id, count, antecedent_count, consequent_count, rules,
    least(1, CASE WHEN above_mean THEN tail ELSE 1 - tail END) AS p_value
FROM tails
