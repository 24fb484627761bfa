-- In: L_1. Out: the share of its lines whose item has a count of {{ least }} or more.
{% from "macros.sql" import ratio %}
SELECT {{ ratio("sum(CASE WHEN n >= " ~ least ~ " THEN n ELSE 0 END)", "sum(n)") }} FROM {{ singles }}
