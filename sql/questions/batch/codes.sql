-- In: the stored items. Out: a code for each in each group, the rarest first, so that the walk
-- along a left side ends early for most baskets. `place` numbers the best sellers on offer.
{% from "questions/macros.sql" import is_sold, on_offer %}
SELECT
    group_id,
    item,
{% if offering.shape.labelled %}
    label,
{% endif %}
    CAST(row_number() OVER (ORDER BY sales ASC, group_id ASC, item DESC) AS INTEGER) AS code,
    on_offer,
    CASE
        WHEN on_offer AND is_sold
        THEN row_number() OVER (PARTITION BY group_id, on_offer, is_sold ORDER BY sales DESC, item ASC)
    END AS place
FROM (
    SELECT
        i.*,
        {% if offering.shape.with_lines %}coalesce(i.count, i.lines){% else %}i.count{% endif %} AS sales,
        {{ on_offer("i.item", offering) }} AS on_offer,
        {{ is_sold("i.item", offering.stored) }} AS is_sold
    FROM {{ offering.stored.all_items }} AS i
    WHERE i.eligible
) AS judged
