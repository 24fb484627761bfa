-- In: the frequent pairs and the codes. Out: what each item gives to each partner on offer,
-- and that partner's `place` among the item's.
{% from "store/macros.sql" import partners %}
{% from "questions/macros.sql" import points %}
SELECT
    a.code,
    b.code AS partner,
    {{ points("p.cosine") }} AS points,
    row_number() OVER (PARTITION BY a.code ORDER BY p.cosine DESC) AS place
FROM ({{ partners(stored.itemsets, stored.all_items) }}) AS p
JOIN {{ codes }} AS a ON a.group_id = p.group_id AND a.item = p.item
JOIN {{ codes }} AS b ON b.group_id = p.group_id AND b.item = p.partner
WHERE b.on_offer
