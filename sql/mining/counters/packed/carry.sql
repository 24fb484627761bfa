-- In: L_{{ k }}, and the bits of L_{{ k - 1 }}. Out: the bits of the itemsets of L_{{ k }} that can still grow.
{% from "macros.sql" import within %}
{% from "mining/counters/packed/macros.sql" import needed, parents_bits %}
WITH pairs AS (
    SELECT id, prefix AS p, sibling AS q
    FROM {{ level }}
    WHERE {{ within("prefix", span) }} AND {{ needed(level, candidates) }}
)
SELECT
    c.id,
    x.block,
{% for i in range(bits.words) %}
    x.w{{ i }} & y.w{{ i }} AS w{{ i }},
{% endfor %}
    x.weight
{{ parents_bits(bits, span, level.rows) }}
    AND ({% for i in range(bits.words) %}{% if i %} | {% endif %}(x.w{{ i }} & y.w{{ i }}){% endfor %}) <> 0
