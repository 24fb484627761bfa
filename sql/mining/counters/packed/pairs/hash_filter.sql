-- In: sorted baskets. Out: the cells that reach the threshold, in an array with a short line for each root.
-- The {{ piece.exact }} commonest partners have a cell each, which gives their pair's count. The others share
-- {{ piece.shared }} cells, and a pair is no more frequent than its cell (Park, Chen and Yu, 1995).
{% from "macros.sql" import within %}
{% from "mining/counters/packed/macros.sql" import as_root, some_baskets %}
{% from "mining/counters/packed/pairs/macros.sql" import cell_of, in_array %}
WITH {{ some_baskets(baskets, "base, items, weight" | safe) }},
spread AS (
    SELECT base, unnest(items) AS code, generate_subscripts(items, 1) AS position, cells, weight
    FROM (
        SELECT *, list_transform(items, lambda code: CAST({{ cell_of("code", piece) }} AS {{ piece.key_type }})) AS cells
        FROM baskets
    )
),
-- No tail is shared here: a root that met itself would fill a cell of other partners.
occurrences AS (
    SELECT {{ as_root(baskets, "code") }} AS root, cells[:position - 1] AS tail, weight
    FROM spread
    WHERE position > 1 AND {{ within(as_root(baskets, "code"), piece.some_roots) }}
),
cells AS (
    {{ in_array(baskets, piece.roots, piece.columns, piece.key_type) }}
)
SELECT * FROM cells WHERE n >= {{ min_count }}
