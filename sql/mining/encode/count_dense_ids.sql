-- In and out: as `count_baskets`, for integer ids with few gaps. Each 32 ids are the bits of one word.
{% from "macros.sql" import in_slice %}
SELECT {% if lines.grouped %}group_id{% else %}1 AS group_id{% endif %}, sum(bit_count(seen)) AS weight
FROM (
    SELECT {% if lines.grouped %}group_id, {% endif %}bit_or(CAST(1 AS BIGINT) << CAST(basket_1 & 31 AS INTEGER)) AS seen
    FROM {{ lines.relation }}
    WHERE {{ in_slice(slice) }}
    GROUP BY {% if lines.grouped %}group_id, {% endif %}basket_1 >> 5
) AS words
{% if lines.grouped %}
GROUP BY group_id
{% endif %}
