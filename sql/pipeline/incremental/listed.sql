-- In: every L_k. Out: the itemsets of two or more items, as ascending lists of their {{ stem | safe }}s.
SELECT [{{ stem | safe }}_1] AS items, n AS count, TRUE AS is_exact FROM {{ levels[0].table }} WHERE FALSE
{% for level in levels[1:] %}
UNION ALL
SELECT [{{ numbered(stem, level.k) }}], n, TRUE FROM {{ level.table }}
{% endfor %}
