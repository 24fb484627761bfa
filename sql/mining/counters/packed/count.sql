-- In: C_{{ k }}, and the bits of L_{{ k - 1 }}. Out: the counts of the candidates that may be frequent.
-- A candidate's parents share a root, so their blocks line up; it is in the rows that hold both.
{% from "macros.sql" import within %}
{% from "mining/counters/packed/macros.sql" import parents_bits %}
{# REAL holds a block's count exactly, and adds faster than a type that is checked for overflow. #}
{% set support %}
sum(x.weight * CAST(
{% for i in range(bits.words) %}
        {% if i %}+ {% endif %}CAST(bit_count(x.w{{ i }} & y.w{{ i }}) AS REAL)
{% endfor %}
    AS BIGINT))
{%- endset %}
WITH pairs AS (
    SELECT p, q, item_{{ k }} AS item FROM {{ candidates }} WHERE {{ within("p", span) }}
),
counted AS (
    SELECT c.p, c.q, c.item, {{ support }} AS n
    {{ parents_bits(bits, span, candidates.rows) | indent(4) }}
    GROUP BY c.p, c.q, c.item
)
SELECT p, q, item, CAST(n AS BIGINT) AS n FROM counted WHERE n >= {{ min_count }}
