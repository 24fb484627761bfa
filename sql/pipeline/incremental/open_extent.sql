-- In: the lines. Out: how many are open for their mark, how many have no mark, and how many in all.
{% from "pipeline/incremental/macros.sql" import unsettled %}
SELECT count(mark) FILTER (WHERE {{ unsettled(cut) }}), count(*) - count(mark), count(*) FROM {{ lines.relation }}
