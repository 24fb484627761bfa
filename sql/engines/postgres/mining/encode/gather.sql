-- In: one slice of the lines, and the items' codes.
-- Out: one row for each basket, even an empty one, with its distinct codes.
-- Unlike the common file, this drops repeats while it gathers. That makes PostgreSQL sort the
-- lines, where hashing would hold a kilobyte for each basket, and spares a subquery for each.
{% from "macros.sql" import in_slice %}
WITH gathered AS (
    SELECT
        {% if lines.grouped %}l.group_id{% else %}1 AS group_id{% endif %},
        {% if lines.weighted %}min(l.times){% else %}1{% endif %} AS weight,
        {% if lines.weighted %}max(l.times){% else %}1{% endif %} AS heaviest,
{% if head %}
        bit_or(CASE WHEN d.code < {{ head }} THEN CAST(1 AS BIGINT) << d.code ELSE 0 END) AS head,
{% endif %}
        array_agg(DISTINCT d.code) FILTER (WHERE d.code >= {{ head }}) AS items
    FROM (SELECT * FROM {{ lines.relation }} WHERE {{ in_slice(slice) }}) AS l
    LEFT JOIN {{ items }} AS d
        ON d.item = l.item{% if lines.grouped %} AND d.group_id = l.group_id{% endif +%}
    GROUP BY {% if lines.grouped %}l.group_id, {% endif %}{{ numbered("l.basket", lines.keys) }}
)
SELECT
    {{ part }} AS part,
    *,
    CAST(coalesce(cardinality(items), 0){% if head %} + bit_count(CAST(head AS BIT(64))){% endif %} AS INTEGER) AS size
FROM gathered
