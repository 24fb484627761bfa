-- Each group's N, and the highest count that an itemset can have which is not kept.
{% from "pipeline/incremental/macros.sql" import segment, with_segment %}
SELECT {{ segment(segments) }}t.transactions, t.bound FROM {{ state.reserve.groups }} AS t {{ with_segment(segments) }}
