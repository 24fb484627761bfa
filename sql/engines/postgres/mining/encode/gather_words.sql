-- In and out: as the common file. This drops repeats while it gathers, for the reasons in `gather`.
{% from "mining/encode/macros.sql" import group_and_weight %}
{% from "mining/encode/parallel.sql" import by_basket %}
WITH gathered AS (
    SELECT
        {{ group_and_weight(lines) }},
        coalesce(bit_or(flag), 0) AS head,
{% if codes.width > codes.head %}
        array_agg(DISTINCT code) FILTER (WHERE code >= {{ codes.head }}) AS items
{% else %}
        CAST(NULL AS {{ codes.type }}[]) AS items
{% endif %}
    {{ by_basket(lines, codes, slice) }}
)
SELECT {{ part }} AS part, *, CAST(coalesce(cardinality(items), 0) + bit_count(CAST(head AS BIT(64))) AS INTEGER) AS size
FROM gathered
