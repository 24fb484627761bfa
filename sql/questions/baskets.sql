-- In: the lines, and for each name that the user gave, the items that it stands for.
-- Out: the baskets that hold an item for every name, under the source's own column names.
{% from "macros.sql" import among %}
{% from "mining/recount/macros.sql" import has_basket %}
SELECT
{% if by %}
    l.segment AS {{ by }},
{% endif %}
{% for key, name in keys.items() %}
    l.basket_{{ key }} AS {{ name }}{% if weight or not loop.last %},{% endif +%}
{% endfor %}
{% if weight %}
    min(l.weight) AS {{ weight }}
{% endif %}
FROM {{ lines.relation }} AS l
WHERE {{ has_basket(lines) }} AND {{ among("l.item", wanted) }}
GROUP BY {% if by %}l.segment, {% endif %}{{ numbered("l.basket", lines.keys) }}
HAVING TRUE
{% for items in wanted %}
    AND max(CASE WHEN {{ among("l.item", items) }} THEN 1 ELSE 0 END) = 1
{% endfor %}
