-- In: 2x2 tables. Out: each with the p-value of Fisher's two-sided test: the chance, were the two
-- confidences equal, of a table with the same totals that is no likelier than this one.
-- Of the a + b baskets with the left side, c hold the rule, and x of those are among the a.
{% set run = 12 %}
{# The logarithm of the chance that x is k, but for a constant. It is concave in k. #}
{% macro ln_chance(k) -%}
-(lgamma({{ k | safe }} + 1) + lgamma(a - {{ k | safe }} + 1) + lgamma(c - {{ k | safe }} + 1) + lgamma(b - c + {{ k | safe }} + 1))
{%- endmacro %}
{# The chance of k + step + 1 over that of k + step. #}
{% macro ratio(k, step=0) -%}
(a - {{ k | safe }} - {{ step }}) * (c - {{ k | safe }} - {{ step }}) / (({{ k | safe }} + {{ step + 1 }}) * (b - c + {{ k | safe }} + {{ step + 1 }}))
{%- endmacro %}
WITH given AS (
    SELECT
        id,
        CAST(count_a AS DOUBLE) * antecedent_count_b <= CAST(count_b AS DOUBLE) * antecedent_count_a AS rose,
        count_a, count_b, antecedent_count_a, antecedent_count_b
    FROM {{ tables }}
    WHERE antecedent_count_a > 0 AND antecedent_count_b > 0
),
-- Call the set with the lower confidence a, so that x lies in the lower tail.
tables AS (
    SELECT
        id,
        CAST(CASE WHEN rose THEN count_a ELSE count_b END AS DOUBLE) AS x,
        CAST(CASE WHEN rose THEN antecedent_count_a ELSE antecedent_count_b END AS DOUBLE) AS a,
        CAST(CASE WHEN rose THEN antecedent_count_b ELSE antecedent_count_a END AS DOUBLE) AS b,
        CAST(count_a + count_b AS DOUBLE) AS c
    FROM given
),
guesses AS (
    SELECT *, least(a, c, greatest(peak + 1, round(2 * a * c / (a + b) - x))) AS mirror
    FROM (SELECT *, floor((a + 1) * (c + 1) / (a + b + 2)) AS peak FROM tables) AS peaks
    WHERE x < peak
),
heights AS MATERIALIZED (
    SELECT
        *,
        {{ ln_chance("x") }} AS at_x,
        {{ ln_chance("peak") }} AS at_peak,
        {{ ln_chance("mirror") }} AS at_mirror,
        lgamma(a + 1) + lgamma(b + 1) + lgamma(c + 1) + lgamma(a + b - c + 1) - lgamma(a + b + 1) AS scale,
        -- Equal chances may differ by rounding.
        1e-7 + 4e-15 * (a + b) * ln(a + b) AS slack
    FROM guesses
),
-- The upper tail starts near the mirror image of x. A chord and a tangent bound how near.
bounds AS MATERIALIZED (
    SELECT
        id, x, a, b, c, at_x, scale, slack,
        CASE
            WHEN at_mirror > at_x + slack THEN mirror + 1
            ELSE floor(peak + (mirror - peak) * (at_peak - at_x - slack) / (at_peak - at_mirror))
        END AS earliest,
        CASE
            WHEN at_mirror <= at_x + slack THEN mirror
            ELSE least(least(a, c) + 1, mirror + ceil((at_x - at_mirror) / ln(greatest(1e-300, {{ ratio("mirror") }}))))
        END AS latest
    FROM heights
    WHERE at_peak > at_x + slack
),
-- The lower tail is the upper tail of the other set's count.
tails AS (
    SELECT id, a, b, c, at_x, slack, latest AS start FROM bounds WHERE latest <= least(a, c) AND at_x + scale > -760
    UNION ALL
    SELECT id, b, a, c, at_x, slack, c - x FROM bounds WHERE at_x + scale > -760
),
-- A tail's terms cease to matter after seven standard deviations, or when they have fallen
-- by e^-25 at the rate of the first step.
runs AS (
    SELECT
        *,
        unnest(generate_series(CAST(start AS BIGINT), CAST(least(
            a,
            c,
            start + 10 + 7 * sqrt(a * b * c * (a + b - c) / (a + b)) / (a + b),
            start - 25 / ln(greatest(1e-30, least(0.999999, {{ ratio("start") }})))
        ) AS BIGINT), {{ run }})) AS k
    FROM tails
),
-- Chances as multiples of that of x. Within a run, each follows from the one before.
terms AS (
    SELECT
        id,
        exp(greatest(-500, {{ ln_chance("k") }} - at_x))
{% for step in range(run - 1) %}
            * (1 + {{ ratio("k", step) }}
{% endfor %}
            {{ (")" * (run - 1)) | safe }} AS chance
    FROM runs
    UNION ALL
    SELECT id, CASE WHEN excess <= slack THEN exp(greatest(-500, excess)) ELSE 0 END
    FROM (
        SELECT id, slack, {{ ln_chance("k") }} - at_x AS excess
        FROM (
            SELECT *, unnest(generate_series(CAST(earliest AS BIGINT), CAST(latest - 1 AS BIGINT))) AS k
            FROM bounds
            WHERE at_x + scale > -760
        ) AS between_bounds
    ) AS doubtful
),
summed AS (
    SELECT b.id, b.at_x + b.scale + ln(coalesce(t.chance, 1)) AS ln_p
    FROM bounds AS b
    LEFT JOIN (SELECT id, sum(chance) AS chance FROM terms GROUP BY id) AS t ON t.id = b.id
)
SELECT t.*, CASE WHEN s.ln_p < -740 THEN 0 ELSE exp(least(0, coalesce(s.ln_p, 0))) END AS p_value
FROM {{ tables }} AS t
LEFT JOIN summed AS s ON s.id = t.id
