{% from "macros.sql" import within %}

{# DuckDB shares a scan among its threads by groups of 122,880 rows, which is too coarse below this. #}
{% set few_rows = 400000 %}

{# The baskets, or a range of their rows, without the giants. Once materialized, even a few
   are read by all threads. #}
{% macro some_baskets(baskets, columns, span=none, smallest=2) -%}
baskets AS {% if baskets.rows < few_rows %}MATERIALIZED {% endif %}(
    SELECT {{ columns }}
    FROM {{ baskets.relation }}
    WHERE size BETWEEN {{ [smallest, baskets.shortest] | max }} AND {{ baskets.longest }} AND {{ within("rowid", span) }}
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
id IN (SELECT p FROM {{ candidates }} UNION SELECT q FROM {{ candidates }})
{%- else %}
prefix IN (SELECT prefix FROM {{ level }} GROUP BY prefix HAVING count(*) > 1)
{%- endif %}
{%- endmacro %}

{# Joins each row of `pairs(p, q)` to the bits of p, as x, and of q, as y, block by block.
   The threads share the table that is named first, so that is the larger one if the bits are few. #}
{% macro parents_bits(bits, span, pairs) -%}
{% if bits.table.rows < [pairs, few_rows] | min and not span %}
FROM pairs AS c
JOIN {{ bits.table }} AS x ON x.id = c.p
{% else %}
FROM {{ bits.table }} AS x
JOIN pairs AS c ON c.p = x.id
{% endif %}
{% if span %}
JOIN (SELECT * FROM {{ bits.table }} WHERE id >= {{ span[0] }} AND id IN (SELECT q FROM pairs)) AS y
{% else %}
JOIN {{ bits.table }} AS y
{% endif %}
    ON y.id = c.q AND y.block = x.block
WHERE {{ within("x.id", span) }}
{%- endmacro %}

{# How many baskets a group of rows stands for. #}
{% macro support(baskets) -%}
{% if baskets.weighted %}sum(weight){% else %}count(*){% endif %}
{%- endmacro %}

{# Each projected row, for each `place` of its weight, as many times as the digit there says. #}
{% macro copies(projected, digit_bits, places, span) -%}
{% set digit %}((r.weight >> ({{ digit_bits }} * p.place)) & {{ 2 ** digit_bits - 1 }}){% endset %}
SELECT r.*, p.place, unnest(generate_series(1, CAST({{ digit }} AS INTEGER))) AS nth
    FROM {{ projected }} AS r
    CROSS JOIN (SELECT unnest([{{ range(places) | list }}]) AS place) AS p
    WHERE {{ digit }} > 0 AND {{ within("r.rowid", span) }}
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
