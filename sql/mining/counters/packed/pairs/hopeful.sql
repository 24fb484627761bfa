-- In: the long baskets, and the cells of the others' pairs in either order.
-- Out: the items that may be in a frequent pair: their best pair so far, if every long basket added to it.
{% from "mining/counters/packed/macros.sql" import some_baskets, support %}
WITH {{ some_baskets(baskets, "items, weight" | safe) }},
bounds AS (
    SELECT root, max(n) AS n FROM {{ cells }} WHERE root <> code GROUP BY root
    UNION ALL
    SELECT code, max(n) FROM {{ cells }} WHERE root <> code GROUP BY code
    UNION ALL
    SELECT code, {{ support(baskets) }} FROM (SELECT unnest(items) AS code, weight FROM baskets) AS held GROUP BY code
)
SELECT root FROM bounds GROUP BY root HAVING sum(n) >= {{ min_count }}
