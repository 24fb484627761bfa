-- Each item of each group, with the number that stands for it in the kept itemsets.
{% from "pipeline/incremental/macros.sql" import segment, with_segment %}
SELECT {{ segment(segments) }}t.item, t.number, t.count, t.eligible FROM {{ state.reserve.items }} AS t {{ with_segment(segments) }}
