-- In: sorted baskets, and the heavy cells of `hash_filter`. Out: as `hashed`, for the pairs in a heavy shared cell.
{% from "macros.sql" import within %}
{% from "mining/counters/packed/macros.sql" import as_root, some_baskets, support %}
WITH {{ some_baskets(baskets, "base, items, weight" | safe) }},
suspects AS (
    SELECT root, bitstring_agg(code - {{ piece.exact }}, 0, {{ piece.shared - 1 }}) AS heavy
    FROM {{ cells }}
    WHERE code >= {{ piece.exact }} AND {{ within("root", roots) }}
    GROUP BY root
),
-- Few roots are suspects, so whole baskets cost less here than finding each item's place.
pairs AS (
    SELECT s.root, s.heavy, o.code AS root_code, unnest(o.items) AS code, o.weight
    FROM (SELECT *, unnest(items) AS code FROM baskets) AS o
    JOIN suspects AS s ON s.root = {{ as_root(baskets, "o.code") }}
)
SELECT root, code, {{ support(baskets) }} AS n
FROM pairs
WHERE code >= {{ piece.exact }} AND code < root_code AND get_bit(heavy, code & {{ piece.shared - 1 }}) = 1
GROUP BY root, code
HAVING {{ support(baskets) }} >= {{ min_count }}
