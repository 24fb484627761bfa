-- In: one slice of the lines, and the items' codes.
-- Out: as `gather`, but the {{ codes.head }} commonest items are the bits of `head`, and only the others are listed.
{% from "mining/encode/macros.sql" import by_basket, group_and_weight, without_repeats %}
WITH gathered AS (
    SELECT
        {{ group_and_weight(lines) }},
        coalesce(bit_or(flag), 0) AS head,
{% if codes.width > codes.head %}
        list(code) FILTER (WHERE code >= {{ codes.head }}) AS items
{% else %}
        CAST(NULL AS {{ codes.type }}[]) AS items
{% endif %}
    {{ by_basket(lines, codes, slice) }}
),
deduplicated AS (
    SELECT
        group_id,
        weight,
        heaviest,
        head,
        {{ without_repeats(short) }} AS items
    FROM gathered
)
SELECT {{ part }} AS part, *, CAST(coalesce(len(items), 0) + bit_count(head) AS INTEGER) AS size
FROM deduplicated
