-- In and out: as `stacks`. For roots that have few baskets each, where stacks would be low and most pairs differ.
-- Sorting brings all of a root's tails together, so no table of all the pairs is needed.
{% from "mining/counters/packed/pairs/by_root.sql" import partners, tails %}
WITH {{ tails(baskets, fields, heavy, type) }},
by_root AS (
    SELECT root, array_agg((weight, tail)) AS tails
    FROM (SELECT root, weight, tail FROM tails ORDER BY root) AS in_order
    GROUP BY root
),
counted AS (
    {{ partners(baskets, type) }}
)
SELECT root, code, n FROM {{ heavy }} WHERE code < {{ fields.exact }}
UNION ALL
SELECT root, code, n FROM counted WHERE n >= {{ min_count }}
