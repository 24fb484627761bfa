-- In: sorted baskets. Out: as `hashed`, counted in an array with a line for each root.
{% from "mining/counters/packed/pairs/macros.sql" import in_array, occurrences %}
WITH {{ occurrences(baskets, piece.some_roots, piece.key_type) }},
cells AS (
    {{ in_array(baskets, piece.roots, piece.columns, piece.key_type) }}
)
SELECT * FROM cells WHERE n >= {{ min_count }}
