{% from "macros.sql" import within %}
{% from "mining/counters/packed/macros.sql" import as_root, some_baskets, support %}

{# The CTEs up to `occurrences(root, tail, weight)`: each item of each basket, with the items before it.
   Cutting a list is costly, so two neighbours share a tail. The first of them then meets itself
   in it, and `with_ids` leaves that pair out. #}
{% macro occurrences(baskets, roots, type="INTEGER") -%}
{{ some_baskets(baskets, ("base, CAST(items AS " ~ type ~ "[]) AS items, size, weight") | safe) }},
tails AS (
    SELECT base, items, position, items[:position] AS tail, weight
    FROM (SELECT *, unnest(generate_series(size - 1, 1, -2)) AS position FROM baskets) AS spread
{% if roots %}
    WHERE {{ as_root(baskets, "items[position + 1]") }} >= {{ roots[0] }}
        AND {{ as_root(baskets, "items[position]") }} < {{ roots[1] }}
{% endif %}
),
occurrences AS (
    SELECT *
    FROM (
        SELECT {{ as_root(baskets, "items[position + step]") }} AS root, tail, weight
        FROM tails
        CROSS JOIN (SELECT unnest([0, 1]) AS step) AS steps
    ) AS neighbours
    WHERE {{ within("root", roots) }}
)
{%- endmacro %}

{# Counts `occurrences` in an array, and gives (root, code, n) for each cell in use. #}
{% macro in_array(baskets, roots, width, type) -%}
SELECT CAST(line AS INTEGER) + {{ roots[0] }} AS root, CAST(cell AS INTEGER) AS code, {{ support(baskets) }} AS n
    FROM (
        -- The modulos change nothing, but show the keys' ranges: the engine then counts in an array.
        SELECT line, code % CAST({{ width }} AS {{ type }}) AS cell, weight
        FROM (
            SELECT line, unnest(tail) AS code, weight
            FROM (
                SELECT CAST(root - {{ roots[0] }} AS {{ type }}) % CAST({{ roots[1] - roots[0] }} AS {{ type }}) AS line, *
                FROM occurrences
            )
        )
    )
    GROUP BY line, cell
{%- endmacro %}

{# A partner's cell among those of its root: one to itself, or one that the rarer partners share. #}
{% macro cell_of(code, piece) -%}
CASE WHEN {{ code | safe }} < {{ piece.exact }} THEN {{ code | safe }} ELSE {{ piece.exact }} + ({{ code | safe }} & {{ piece.shared - 1 }}) END
{%- endmacro %}
