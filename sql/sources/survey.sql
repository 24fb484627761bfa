-- In: the lines. Out: how many have no basket, how many no item, and how many a wrong weight.
-- The WHERE clause lets a column store answer from its statistics when there are none.
{% set no_basket %}
{% for key in range(1, lines.keys + 1) %}basket_{{ key }} IS NULL{% if not loop.last %} OR {% endif %}{% endfor %}
{% endset %}
{% set wrong_weight %}
{% if lines.weighted %}weight IS NULL OR weight < 0 OR weight > 1e15 OR weight <> floor(weight){% else %}FALSE{% endif %}
{% endset %}
SELECT
    count(*) FILTER (WHERE {{ no_basket }}),
    count(*) FILTER (WHERE NOT ({{ no_basket }}) AND item IS NULL),
    count(*) FILTER (WHERE NOT ({{ no_basket }}) AND ({{ wrong_weight }}))
FROM {{ lines.relation }}
WHERE {{ no_basket }} OR item IS NULL OR {{ wrong_weight }}
