-- In: a range of the baskets, and the roots' partners.
-- Out: for each root, the partners that it has in each basket, where two or more. Equal rows are merged.
{% if words %}
-- The roots whose partners all have codes below {{ 64 * words }} are left to `project_masks`.
{% endif %}
{% from "mining/counters/packed/macros.sql" import as_root, some_baskets %}
WITH {{ some_baskets(baskets, "base, items, weight" | safe, span, smallest=3) }},
occurrences AS (
    SELECT base, items, weight, unnest(items) AS code FROM baskets
),
{% set bit = ("code" if bits >= baskets.width else "code % " ~ bits) | safe %}
-- Among very many items, codes share a bit. A stranger that gets through is dropped in `pack`.
partners_of AS (
    SELECT root, bitstring_agg(CAST({{ bit }} AS INTEGER), 0, {{ bits - 1 }}) AS partners
    FROM {{ partners }}
    GROUP BY root
    HAVING max(code) >= {{ 64 * words }}
),
filtered AS (
    SELECT
        p.root,
        list_filter(o.items, lambda code: get_bit(p.partners, {{ bit }}) = 1) AS kept,
        o.weight
    FROM occurrences AS o
    JOIN partners_of AS p ON p.root = {{ as_root(baskets, "o.code") }}
),
merged AS (
    SELECT root, kept, CAST(sum(weight) AS BIGINT) AS weight
    FROM filtered
    -- Without the cast, this test is pushed down and computes each list a second time.
    WHERE CAST(len(kept) AS INTEGER) > 1
    GROUP BY root, kept
)
{% if baskets.sorted %}
SELECT * FROM merged
{% else %}
SELECT root, list_sort(kept) AS kept, CAST(sum(weight) AS BIGINT) AS weight FROM merged GROUP BY 1, 2
{% endif %}
