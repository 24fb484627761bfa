-- In: sorted baskets, and the heavy fields of `long_numbers`. Out: as `hashed`. For roots that have many baskets each.
-- A root's tails of one length are stacked in a two-dimensional array, which unnest reads flat.
{% from "mining/counters/packed/pairs/by_root.sql" import partners, tails %}
{# Stacks cannot spill to disk, so they are made for a batch of the baskets at a time. #}
{% set batches = baskets.pairs // batch + 1 %}
{# An xid can be hashed but not sorted, which keeps the planner from sorting the tails. #}
{% set number %}CAST(CAST((row_number() OVER () - 1) * {{ batches }} / {{ baskets.rows or 1 }} AS TEXT) AS xid){% endset %}
WITH {{ tails(baskets, fields, heavy, type, number) }},
stacks AS (
    SELECT batch, root, weight, array_agg(tail) AS stack FROM tails GROUP BY batch, root, cardinality(tail), weight
),
by_root AS (
    SELECT root, array_agg((weight, stack)) AS tails FROM stacks GROUP BY batch, root
),
in_batches AS (
    {{ partners(baskets, type) }}
)
SELECT root, code, n FROM {{ heavy }} WHERE code < {{ fields.exact }}
UNION ALL
SELECT root, code, sum(n) FROM in_batches GROUP BY root, code HAVING sum(n) >= {{ min_count }}
