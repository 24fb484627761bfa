-- In: the long baskets, and the cells of the others' pairs in either order.
-- Out: the long baskets, cut down to the items that may be in a frequent pair.
{% from "mining/counters/packed/macros.sql" import some_baskets, support %}
WITH {{ some_baskets(baskets, "base, items, weight" | safe) }},
-- No pair of an item beats its best cell of each order, with every long basket that holds it added.
bounds AS (
    SELECT root AS code, max(n) AS n FROM {{ cells }} WHERE root <> code GROUP BY root
    UNION ALL
    SELECT code, max(n) FROM {{ cells }} WHERE root <> code GROUP BY code
    UNION ALL
    SELECT code, {{ support(baskets) }} FROM (SELECT unnest(items) AS code, weight FROM baskets) AS held GROUP BY code
),
hopeful AS (
    SELECT bitstring_agg(code, 0, {{ baskets.width - 1 }}) AS codes
    FROM (SELECT code FROM bounds GROUP BY code HAVING sum(n) >= {{ min_count }}) AS items
),
cut AS (
    SELECT base, list_filter(items, lambda code: get_bit(h.codes, code) = 1) AS items, weight
    FROM baskets
    CROSS JOIN hopeful AS h
)
SELECT base, items, CAST(len(items) AS INTEGER) AS size, weight
FROM cut
-- Without the cast, this test is pushed down and computes each list a second time.
WHERE CAST(len(items) AS INTEGER) > 1
