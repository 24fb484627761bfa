-- In: the baskets, and some roots. Out: the baskets cut down to those items, where {{ shortest }} or more are left.
{% from "mining/counters/packed/macros.sql" import as_root, some_baskets %}
{% set fold = (" % " ~ bits if bits < baskets.roots else "") | safe %}
WITH {{ some_baskets(baskets, "base, items, weight" | safe, smallest=shortest) }},
-- Among very many items, roots share a bit. A stranger that stays in costs only time.
wanted AS (
    SELECT bitstring_agg(root{{ fold }}, 0, {{ bits - 1 }}) AS roots FROM {{ roots }}
),
cut AS (
    SELECT
        base,
        list_filter(b.items, lambda code: get_bit(w.roots, ({{ as_root(baskets, "code") }}){{ fold }}) = 1) AS items,
        weight
    FROM baskets AS b
    CROSS JOIN wanted AS w
)
SELECT base, items, CAST(len(items) AS INTEGER) AS size, weight
FROM cut
-- Without the cast, this test is pushed down and computes each list a second time.
WHERE CAST(len(items) AS INTEGER) >= {{ shortest }}
