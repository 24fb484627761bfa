-- In: itemsets as codes, and the units. Out: each itemset of a unit as a mask of the unit's slots.
-- The first slot is the highest bit, so itemsets that begin alike sort together. Each run of 63 is
-- a chunk, named after its first itemset, and `flag` tells a chunk's itemsets apart.
WITH masks AS (
    SELECT m.id, m.unit, bit_or(CAST(1 AS BIGINT) << (63 - array_position(u.codes, m.code))) AS mask
    FROM (SELECT id, unit, unnest(codes) AS code FROM {{ paths }}) AS m
    JOIN {{ units }} AS u ON u.unit = m.unit
    GROUP BY m.id, m.unit
),
placed AS (
    SELECT *, row_number() OVER (PARTITION BY unit ORDER BY mask, id) - 1 AS place FROM masks
)
SELECT id, unit, mask, min(id) OVER (PARTITION BY unit, place // 63) AS chunk, CAST(1 AS BIGINT) << (place % 63) AS flag
FROM placed
