-- In: baskets in no order. Out: as `hashed`, counted in an array with a cell for each order of a pair's items.
{% from "mining/counters/packed/pairs/macros.sql" import in_array, occurrences %}
WITH {{ occurrences(baskets, none, piece.key_type) }},
cells AS MATERIALIZED (
    {{ in_array(baskets, piece.roots, piece.columns, piece.key_type) }}
),
-- One of a frequent pair's two cells holds at least half of its count.
heavy AS (
    SELECT * FROM cells WHERE 2 * n >= {{ min_count }}
)
SELECT DISTINCT greatest(h.root, h.code) AS root, least(h.root, h.code) AS code, h.n + coalesce(mirror.n, 0) AS n
FROM cells AS mirror
RIGHT JOIN heavy AS h ON h.root = mirror.code AND h.code = mirror.root
WHERE h.n + coalesce(mirror.n, 0) >= {{ min_count }}
