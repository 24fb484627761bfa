-- In: sorted baskets. Out: the pairs of a range of roots that may be frequent.
-- Unlike the common file, this counts one root at a time, in a hash table that fits the CPU's cache.
-- A root's tails of one length are stacked in a two-dimensional array, which unnest reads flat.
{% from "macros.sql" import within %}
{# Stacks cannot spill to disk, so they are made for a batch of the baskets at a time. #}
{% set batches = baskets.pairs // batch + 1 %}
{% set code_type = ("SMALLINT" if baskets.width < 2 ** 15 else "INTEGER") | safe %}
{% set weight_type = ("INTEGER" if baskets.weighted_pairs < 2 ** 31 else "BIGINT") | safe %}
WITH baskets AS (
    SELECT
        base,
        items,
        weight,
        -- An xid can be hashed but not sorted, which keeps the planner from sorting the tails.
        CAST(CAST((row_number() OVER () - 1) * {{ batches }} / {{ [baskets.rows, 1] | max }} AS TEXT) AS xid) AS batch
    FROM {{ baskets.relation }}
    WHERE size <= {{ baskets.longest }}
),
stacks AS (
    SELECT batch, base + code AS root, weight, array_agg(items[1:position - 1]) AS tails
    FROM (
        SELECT
            *,
            unnest(items) AS code,
            -- From generate_subscripts the planner would expect 1,000 rows a basket, and spill early.
            unnest((ARRAY(SELECT generate_series(1, {{ baskets.longest }})))[1:cardinality(items)]) AS position
        FROM baskets
    ) AS spread
    WHERE position > 1 AND {{ within("base + code", piece.some_roots) }}
    GROUP BY batch, base + code, position, weight
),
by_root AS (
    SELECT root, array_agg((CAST(weight AS {{ weight_type }}), CAST(tails AS {{ code_type }}[]))) AS stacks
    FROM stacks
    GROUP BY batch, root
),
in_batches AS (
    SELECT r.root, partner.code, partner.n
    FROM by_root AS r
    CROSS JOIN LATERAL (
        SELECT code, sum(weight) AS n
        FROM (
            SELECT weight, unnest(tails) AS code
            FROM unnest(r.stacks) AS stack (weight {{ weight_type }}, tails {{ code_type }}[])
        ) AS pairs
        GROUP BY code
    ) AS partner
)
{% if batches > 1 %}
SELECT root, code, sum(n) AS n FROM in_batches GROUP BY root, code HAVING sum(n) >= {{ min_count }}
{% else %}
SELECT root, code, n FROM in_batches WHERE n >= {{ min_count }}
{% endif %}
