-- In: some baskets, and a tier of units. Out: how many baskets hold each set of a unit's slots.
{% from "mining/recount/macros.sql" import projected %}
WITH {{ projected(baskets, plan, tier, once=true) }}
SELECT unit, mask, CAST(sum(weight) AS BIGINT) AS weight FROM projected GROUP BY unit, mask
