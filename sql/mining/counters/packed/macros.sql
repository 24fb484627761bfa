{% from "macros.sql" import within %}

{# The baskets, or a range of their rows, without the giants. A table too small to be scanned
   by two threads is read by all of them once it is materialized. #}
{% macro some_baskets(baskets, columns, span=none, smallest=2) -%}
baskets AS {% if baskets.rows < 400000 %}MATERIALIZED {% endif %}(
    SELECT {{ columns }}
    FROM {{ baskets.relation }}
    WHERE size BETWEEN {{ smallest }} AND {{ baskets.longest }} AND {{ within("rowid", span) }}
)
{%- endmacro %}

{# A code as a root, which numbers the item across all groups. #}
{% macro as_root(baskets, code) -%}
{% if baskets.grouped %}base + {% endif %}{{ code | safe }}
{%- endmacro %}

{# The ids of L_k whose bits the next pass needs: the candidates' parents or, while the
   candidates are still being made slice by slice, every itemset that has a sibling. #}
{% macro needed(level, candidates) -%}
{% if candidates %}
id IN (SELECT unnest([p, q]) FROM {{ candidates }})
{%- else %}
prefix IN (SELECT prefix FROM {{ level }} GROUP BY prefix HAVING count(*) > 1)
{%- endif %}
{%- endmacro %}

{# Joins each row of `pairs(p, q)` to the bits of p, as x, and of q, as y, block by block. #}
{% macro parents_bits(bits, span) -%}
FROM {{ bits }} AS x
JOIN pairs AS c ON c.p = x.id
{% if span %}
JOIN (SELECT * FROM {{ bits }} WHERE id >= {{ span[0] }} AND id IN (SELECT q FROM pairs)) AS y
{% else %}
JOIN {{ bits }} AS y
{% endif %}
    ON y.id = c.q AND y.block = x.block
WHERE {{ within("x.id", span) }}
{%- endmacro %}

{# Ends a query whose last CTE is `counted(root, code, n)`: adds the giants, and gives the pairs as ids. #}
{% macro with_ids(singles, giants) -%}
{% if giants %},
-- The giant baskets only add to the pairs that the others have brought near the threshold.
in_giants AS (
    SELECT c.root, c.code, sum(x.weight) AS n
    FROM counted AS c
    JOIN {{ giants }} AS x ON x.root = c.root
    JOIN {{ giants }} AS y ON y.basket = x.basket AND y.code = c.code
    GROUP BY c.root, c.code
){% endif +%}
SELECT p.id AS p, q.id AS q, q.id AS item, CAST(c.n{% if giants %} + coalesce(g.n, 0){% endif %} AS BIGINT) AS n
FROM counted AS c
{% if giants %}
LEFT JOIN in_giants AS g ON g.root = c.root AND g.code = c.code
{% endif %}
JOIN {{ singles }} AS p ON p.root = c.root
JOIN {{ singles }} AS q ON q.root = p.root - p.code + c.code
WHERE c.code < p.code
{%- endmacro %}

{# The narrowest unsigned type for every code of the baskets, and every line of an array. #}
{% macro key_type(baskets, piece) -%}
{% if piece.height and [piece.height, baskets.width] | max < 2 ** 16 %}USMALLINT{% else %}UINTEGER{% endif %}
{%- endmacro %}

{# The CTEs up to `occurrences`: each item of each basket as a `root`, with the items before it as
   its `tail`. Cutting a list is costly, so two neighbours share a tail. The first of them then
   meets itself in it, and that pair is left out at the end.
   Where a root must be the rarer item and the baskets are unsorted, the tail is the whole basket.
   Those are never grouped, so a root is its own code. #}
{% macro to_pair(baskets, piece) -%}
{% set columns -%}
base, {% if piece.height or piece.sieve_bits %}CAST(items AS {{ key_type(baskets, piece) }}[]) AS {% endif %}items, size, weight
{%- endset %}
{{ some_baskets(baskets, columns) }},
{% if not baskets.sorted and not piece.either_order %}
occurrences AS (
    SELECT *
    FROM (SELECT unnest(items) AS root, items AS tail, weight FROM baskets) AS spread
    WHERE {{ within("root", piece.roots) }}
)
{%- else %}
tails AS (
    SELECT base, items, position, items[:position] AS tail, weight
    FROM (SELECT *, unnest(generate_series(size - 1, 1, -2)) AS position FROM baskets) AS spread
{% if piece.roots %}
    WHERE {{ as_root(baskets, "items[position + 1]") }} >= {{ piece.roots[0] }}
        AND {{ as_root(baskets, "items[position]") }} < {{ piece.roots[1] }}
{% endif %}
),
occurrences AS (
    SELECT *
    FROM (
        SELECT {{ as_root(baskets, "items[position + step]") }} AS root, tail, weight
        FROM tails
        CROSS JOIN (SELECT unnest([0, 1]) AS step) AS steps
    ) AS neighbours
    WHERE {{ within("root", piece.roots) }}
)
{%- endif %}
{%- endmacro %}

{# Each pair with its cell of the sieve: a root's pairs lie close together, in a random place. #}
{% macro in_cells(baskets, bits) -%}
SELECT root, code, weight, xor(place, code) % CAST({{ 2 ** bits - 2 }} AS UINTEGER) AS cell
    FROM (
        SELECT root, place, weight, unnest(tail) AS code
        FROM (SELECT *, CAST(hash(root) >> 34 AS UINTEGER) AS place FROM occurrences)
    )
{%- if not baskets.sorted +%}
    WHERE code < root
{%- endif %}
{%- endmacro %}

{% macro support(baskets) -%}
{% if baskets.weighted %}sum(weight){% else %}count(*){% endif %}
{%- endmacro %}

{# Each projected row once for each digit of its weight, with that `digit` and its `place`. #}
{% macro digits(projected, digit_bits, places, span) -%}
{% set digit %}(r.weight >> ({{ digit_bits }} * p.place)) & {{ 2 ** digit_bits - 1 }}{% endset %}
SELECT r.*, p.place, CAST({{ digit }} AS INTEGER) AS digit
    FROM {{ projected }} AS r
    CROSS JOIN (SELECT unnest([{{ range(places) | list }}]) AS place) AS p
    WHERE ({{ digit }}) > 0 AND {{ within("r.rowid", span) }}
{%- endmacro %}

{# Sets the rows of `words(id, place, word, bits)` side by side, as blocks. #}
{% macro into_blocks(words, digit_bits, part) -%}
SELECT
    id,
    -- Unique among the blocks of one root, whatever the slice of baskets or the place.
    (word // {{ words }} * 64 + place) * 16777216 + {{ part }} AS block,
{% for i in range(words) %}
    coalesce(bit_or(bits) FILTER (WHERE lane = {{ i }}), 0) AS w{{ i }},
{% endfor %}
    CAST(1 AS BIGINT) << ({{ digit_bits }} * place) AS weight
FROM (SELECT *, word % {{ words }} AS lane FROM words) AS lanes
GROUP BY id, place, word // {{ words }}
{%- endmacro %}
