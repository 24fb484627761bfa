-- In: one part of the baskets as `gather_words` left them, and L_1. Out: as `trim`.
-- Equal baskets are merged first, so that fewer words have to be spelled out as lists.
{% from "mining/encode/macros.sql" import with_widths %}
{% set codes = gathered.codes %}
{% set empty %}CAST([] AS {{ codes.type }}[]){% endset %}
WITH cut AS (
    SELECT
        base,
        head & ({{ 2 ** codes.head - 1 }} >> ({{ codes.head }} - least(g.width, {{ codes.head }}))) AS head,
{% if width > codes.head %}
        list_filter(coalesce(items, {{ empty }}), lambda code: code < g.width) AS items,
{% else %}
        {{ empty }} AS items,
{% endif %}
        weight
    FROM {{ with_widths(gathered, singles, width, part) }}
),
ordered AS (
    SELECT base, head, list_sort(items) AS items, weight
    FROM cut
    -- Without the cast, this test is pushed down and computes each list a second time.
    WHERE CAST(len(items) + bit_count(head) AS INTEGER) > 1
),
merged AS (
{% if form.merged %}
    SELECT base, head, items, sum(weight) AS weight FROM ordered GROUP BY base, head, items
{% else %}
    SELECT * FROM ordered
{% endif %}
),
listed AS (
    SELECT
        base,
        list_concat(
            list_filter(
                CAST([{{ range([width, codes.head] | min) | list }}] AS {{ codes.type }}[]),
                lambda code: ((head >> code) & 1) = 1
            ),
            items
        ) AS items,
        CAST(weight AS BIGINT) AS weight
    FROM merged
)
SELECT base, items, CAST(len(items) AS INTEGER) AS size, weight FROM listed
