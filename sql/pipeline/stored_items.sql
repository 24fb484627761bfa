-- In: the coded items. Out: every item with its count, and whether the run could use it.
-- Given thresholds, an item with too few lines to be frequent has no count.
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
{% if thresholds %}
    -- Whether or not this run happened to count it, so that equal runs store equal tables.
    CASE WHEN i.lines >= t.min_count THEN i.n END AS count,
{% else %}
    i.n AS count,
{% endif %}
    i.lines,
    i.eligible
FROM {{ items }} AS i
{% if thresholds %}
JOIN {{ thresholds }} AS t ON t.group_id = i.group_id
{% endif %}
{% if shape.labelled %}
LEFT JOIN {{ names }} AS n ON n.item = i.item
{% endif %}
WHERE i.n > 0 OR i.n IS NULL
