-- In: one slice of the lines, and the items' codes.
-- Out: one row for each basket, even an empty one, with its distinct codes in no set order.
{% if head %}
-- The {{ head }} commonest items are the bits of `head`, and the others are in `items`.
{% endif %}
{% from "macros.sql" import in_slice %}
WITH dictionary AS (
    SELECT
        group_id,
        item,
{% if head %}
        CASE WHEN code < {{ head }} THEN CAST(1 AS BIGINT) << code ELSE 0 END AS flag,
{% endif %}
        code
    FROM {{ items }}
),
gathered AS (
    SELECT
        {% if lines.grouped %}l.group_id{% else %}1 AS group_id{% endif %},
{% if lines.weighted %}
        min(l.times) AS weight,
        max(l.times) AS heaviest,
{% else %}
        1 AS weight,
        1 AS heaviest,
{% endif %}
{% if head %}
        coalesce(bit_or(d.flag), 0) AS head,
{% endif %}
        list(d.code){% if head or has_null_items %} FILTER (WHERE d.code >= {{ head }}){% endif %} AS items
    FROM (
        SELECT * FROM {{ lines.relation }} WHERE {{ in_slice(slice) }}
{% if sort %}
        -- Lists grow twice as fast when each basket's lines arrive together.
        ORDER BY {{ numbered("basket", lines.keys) }}, item
{% endif %}
    ) AS l
    {% if has_null_items %}LEFT {% endif %}JOIN dictionary AS d
        ON d.item = l.item{% if lines.grouped %} AND d.group_id = l.group_id{% endif +%}
    GROUP BY {% if lines.grouped %}l.group_id, {% endif %}{{ numbered("l.basket", lines.keys) }}
),
deduplicated AS (
    SELECT
        group_id,
        weight,
        heaviest,
{% if head %}
        head,
{% endif %}
        -- On a short list, keeping each item's first place costs a third of hashing it.
        CASE
            WHEN len(items) > 200 THEN list_distinct(items)
            ELSE list_filter(items, lambda code, place: list_position(items, code) = place)
        END AS items
    FROM gathered
)
SELECT
    {{ part }} AS part,
    *,
    CAST(coalesce(len(items), 0){% if head %} + bit_count(head){% endif %} AS INTEGER) AS size
FROM deduplicated
