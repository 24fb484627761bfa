-- In: the baskets and L_1. Out: the counts of the pairs that may be frequent, for a range of roots.
-- Every pair is a candidate and none can be pruned, so C_2 is not stored.
{% from "mining/counters/packed/macros.sql" import in_cells, key_type, support, to_pair, with_ids %}
{% set first = piece.roots[0] if piece.roots else 0 %}
{% set key = key_type(baskets, piece) %}
WITH {{ to_pair(baskets, piece) }},
pairs AS (
{% if sieve %}
    -- A pair is no more frequent than its cell of the sieve.
    SELECT root - {{ first }} AS line, code, weight
    FROM (
    {{ in_cells(baskets, piece.sieve_bits) }}
    )
    JOIN {{ sieve }} USING (cell)
{% elif piece.height %}
    -- The modulos change nothing, but show the keys' ranges: the engine then counts in an array.
    SELECT line, code % CAST({{ piece.width }} AS {{ key }}) AS code, weight
    FROM (
        SELECT root, line, unnest(tail) AS code, weight
        FROM (
            SELECT CAST(root - {{ first }} AS {{ key }}) % CAST({{ piece.height }} AS {{ key }}) AS line, root, tail, weight
            FROM occurrences
        )
    )
{% else %}
    SELECT root - {{ first }} AS line, code, weight
    FROM (SELECT root, unnest(tail) AS code, weight FROM occurrences) AS spread
{% endif %}
{% if not (baskets.sorted or piece.either_order or sieve) %}
    WHERE code < root
{% endif %}
),
cells AS (
    SELECT CAST(line AS INTEGER) + {{ first }} AS root, CAST(code AS INTEGER) AS code, {{ support(baskets) }} AS n
    FROM pairs
    GROUP BY line, code
),
counted AS (
{% if piece.either_order %}
    -- A pair has a cell for each order of its items.
    SELECT greatest(root, code) AS root, least(root, code) AS code, sum(n) AS n
    FROM cells
    GROUP BY 1, 2
    HAVING sum(n) >= {{ min_count }}
{% else %}
    SELECT * FROM cells WHERE n >= {{ min_count }}
{% endif %}
){{ with_ids(singles, giants) }}
