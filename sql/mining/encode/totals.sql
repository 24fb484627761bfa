-- In: all the baskets, as weighted rows. Out: each group's N.
{% if lines.grouped %}
SELECT group_id, CAST(sum(weight) AS BIGINT) AS transactions FROM {{ baskets }} GROUP BY group_id
{% else %}
SELECT 1 AS group_id, CAST(coalesce(sum(weight), 0) AS BIGINT) AS transactions FROM {{ baskets }}
{% endif %}
