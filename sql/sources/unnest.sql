-- In: rows with a list of items each, stored in the source's order.
-- Out: the lines. Without a key of its own, a basket is named by its row number, from 1.
-- A row with no item, or with no basket, gives one line with a NULL item.
{% from "ids.sql" import with_places %}
{% set keys = basket | length or 1 %}
{% set about %}
{{ numbered("basket", keys) }}
{%- for part in carried %}, {{ part }}{% endfor %}
{%- if weight %}, weight{% endif %}
{%- if basket and origin.several_files %}, file{% endif %}
{% endset %}
{% set filled %}
len(items) > 0{% for key in range(1, keys + 1) %} AND basket_{{ key }} IS NOT NULL{% endfor %}
{% endset %}
{% set named %}
{% if basket %}
{{ baskets }}
{%- elif origin.has_blanks %}
(
    SELECT *, CASE WHEN NOT blank THEN place END AS basket_1
    FROM {{ with_places(baskets, "place") }} AS placed
)
{%- else %}
{{ with_places(baskets, "basket_1") }}
{%- endif %}
{% endset %}
SELECT {{ about }}, {% if trimmed %}trim(item) AS {% endif %}item
FROM (
    SELECT {{ about }}, unnest(items) AS item
    FROM {{ named }} AS b
    WHERE {% if marked %}kept AND {% endif %}{{ filled }}
) AS unnested
UNION ALL
SELECT {{ about }}, NULL
FROM {{ named }} AS b
WHERE {% if marked %}kept AND {% endif %}NOT coalesce({{ filled }}, FALSE)
