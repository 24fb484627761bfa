-- In: one slice of the lines, and the items' codes.
-- Out: one row for each basket, with its distinct codes in no set order.
{% from "mining/encode/macros.sql" import by_basket, group_and_weight, without_repeats %}
WITH gathered AS (
    SELECT
        {{ group_and_weight(lines) }},
        list(code){% if lines.without_item and not codes.floored %} FILTER (WHERE code >= 0){% endif %} AS items
    {{ by_basket(lines, codes, slice, sort) }}
),
deduplicated AS (
    SELECT
        group_id,
        weight,
        heaviest,
        {{ without_repeats(short) }} AS items
    FROM gathered
)
SELECT {{ part }} AS part, *, CAST(coalesce(len(items), 0) AS INTEGER) AS size FROM deduplicated
