-- What goes beside each item: its partners in the frequent pairs with lift above 1.
-- They rank by cosine, because by confidence the best seller would lead for nearly every item.
{% from "store/macros.sql" import partners, segment %}
SELECT
    {{ segment(by) }}p.item,
{% if shape.labelled %}
    p.label,
{% endif %}
    row_number() OVER (PARTITION BY p.group_id, p.item ORDER BY p.cosine DESC, p.count DESC, p.partner ASC) AS rank,
    p.partner,
{% if shape.labelled %}
    p.partner_label,
{% endif %}
    p.count,
    CAST(p.count AS DOUBLE) / p.item_count AS confidence,
    CAST(p.count AS DOUBLE) * g.transactions / (CAST(p.item_count AS DOUBLE) * p.partner_count) AS lift,
    p.cosine
FROM ({{ partners(itemsets, items, shape.labelled) }}) AS p
JOIN {{ groups }} AS g ON g.group_id = p.group_id
WHERE CAST(p.count AS DOUBLE) * g.transactions > CAST(p.item_count AS DOUBLE) * p.partner_count
