-- In: every L_k. Out: all frequent itemsets in one table, as ascending lists of the user's items.
{% for level in levels %}
SELECT
    l.id,
    l.group_id,
    {{ level.k }} AS length,
    [{{ numbered("l.value", level.k) }}] AS items,
    l.n AS count
FROM {{ level.table }} AS l
{% if not loop.last %}
UNION ALL
{% endif %}
{% endfor %}
