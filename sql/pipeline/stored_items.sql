-- In: the coded items. Out: every item with its count, and whether the run could use it.
SELECT
    i.group_id,
    i.item,
{% if shape.labelled %}
    i.label,
    coalesce(n.name, i.label) AS name,
{% endif %}
{% if shape.categorized %}
    i.category,
{% endif %}
    i.n AS count,
    i.eligible
FROM {{ items }} AS i
{% if shape.labelled %}
LEFT JOIN {{ names }} AS n ON n.item = i.item
{% endif %}
WHERE i.n > 0
