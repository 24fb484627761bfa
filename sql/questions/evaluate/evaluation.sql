-- In: the outcomes. Out: a row for each method in each group.
{% from "store/macros.sql" import segment %}
WITH scored AS (
{% for method in methods %}
    SELECT
        group_id, {{ method }} AS method, CAST(baskets AS DOUBLE) AS baskets, turns,
        CAST({{ method | safe }} AS DOUBLE) / turns AS score, {% if method == "rules" %}ruled{% else %}filled{% endif %} AS covered
    FROM {{ scores }}{% if not loop.last %} UNION ALL{% endif +%}
{% endfor %}
),
moments AS (
    SELECT
        group_id,
        method,
        sum(baskets) AS baskets,
        sum(baskets * score) / sum(baskets) AS rate,
        sum(baskets * score * score) / sum(baskets) - power(sum(baskets * score) / sum(baskets), 2) AS spread,
        sum(baskets * covered) / sum(baskets * turns) AS coverage
    FROM scored
    GROUP BY group_id, method
),
-- Wilson's interval, for as many yes-or-no trials as would give the mean the same standard error.
-- With many baskets that is the usual normal interval; with few it keeps a width, within 0 and 1.
widths AS (
    SELECT
        *,
        {{ z * z }} / CASE WHEN spread > 1e-12 THEN (baskets - 1) * rate * (1 - rate) / spread ELSE baskets END AS pull
    FROM moments
),
intervals AS (
    SELECT *, (rate + pull / 2) / (1 + pull) AS middle, sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull) AS reach
    FROM widths
)
SELECT
    {{ segment(by) }}i.method,
    CAST(i.baskets AS BIGINT) AS baskets,
    CAST({{ k }} AS BIGINT) AS k,
    i.rate AS hit_rate,
    greatest(0, least(i.rate, i.middle - i.reach)) AS hit_rate_low,
    least(1, greatest(i.rate, i.middle + i.reach)) AS hit_rate_high,
    i.coverage
FROM intervals AS i
JOIN {{ groups }} AS g ON g.group_id = i.group_id
