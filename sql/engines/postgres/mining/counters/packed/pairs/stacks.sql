-- In: sorted baskets, and the heavy fields of `long_numbers`. Out: as `hashed`.
-- The pairs that had no field to themselves are counted one root at a time, in a hash table that fits the
-- CPU's cache. A root's tails of one length are stacked in a two-dimensional array, which unnest reads flat.
{# Stacks cannot spill to disk, so they are made for a batch of the baskets at a time. #}
{% set batches = baskets.pairs // batch + 1 %}
{% set weight_type = ("INTEGER" if baskets.weighted_pairs < 2 ** 31 else "BIGINT") | safe %}
WITH baskets AS (
    SELECT
        base,
        items[width_bucket(CAST({{ fields.exact - 1 }} AS {{ type }}), items) + 1:] AS items,
        CAST(weight AS {{ weight_type }}) AS weight,
        -- An xid can be hashed but not sorted, which keeps the planner from sorting the tails.
{% if batches > 1 %}
        CAST(CAST((row_number() OVER () - 1) * {{ batches }} / {{ baskets.rows }} AS TEXT) AS xid) AS batch
{% else %}
        CAST('0' AS xid) AS batch
{% endif %}
    FROM {{ baskets.relation }}
    WHERE size <= {{ baskets.longest }} AND items[size - 1] >= {{ fields.exact }}
    OFFSET 0
),
tails AS (
    SELECT batch, base + code AS root, weight, items, width_bucket(code, items) - 1 AS length
    FROM (SELECT *, unnest(items[2:]) AS code FROM baskets) AS spread
{% if fields.shared %}
    WHERE base + code IN (SELECT root FROM {{ heavy }} WHERE code >= {{ fields.exact }})
{% endif %}
),
stacks AS (
    SELECT batch, root, weight, array_agg(items[1:length]) AS tails FROM tails GROUP BY batch, root, length, weight
),
by_root AS (
    SELECT root, array_agg((weight, tails)) AS stacks FROM stacks GROUP BY batch, root
),
in_batches AS (
    SELECT r.root, partner.code, partner.n
    FROM by_root AS r
    CROSS JOIN LATERAL (
        SELECT code, sum(weight) AS n
        FROM (
            SELECT weight, unnest(tails) AS code
            FROM unnest(r.stacks) AS stack (weight {{ weight_type }}, tails {{ type }}[])
        ) AS pairs
        GROUP BY code
    ) AS partner
)
SELECT root, code, n FROM {{ heavy }} WHERE code < {{ fields.exact }}
UNION ALL
{% if batches > 1 %}
SELECT root, code, sum(n) FROM in_batches GROUP BY root, code HAVING sum(n) >= {{ min_count }}
{% else %}
SELECT root, code, n FROM in_batches WHERE n >= {{ min_count }}
{% endif %}
