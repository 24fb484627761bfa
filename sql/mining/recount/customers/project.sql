-- In: some baskets, and a tier of units. Out: the slots of each unit that each basket holds, with its customer.
{% from "mining/recount/macros.sql" import projected %}
WITH {{ projected(baskets, plan, tier) }}
SELECT unit, mask, customer FROM projected
