-- In: the baskets. Out: as `hashed`, counted in an array with a line for each root.
-- If the baskets are not sorted, a pair's count is spread over its two orders.
{% from "mining/counters/packed/pairs/macros.sql" import in_array, occurrences %}
WITH {{ occurrences(baskets, piece.some_roots, piece.key_type) }},
cells AS (
    {{ in_array(baskets, piece.roots, piece.columns, piece.key_type) }}
)
SELECT * FROM cells WHERE n >= {{ min_count }}
