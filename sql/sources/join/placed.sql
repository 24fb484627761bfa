-- In: rows, stored in the source's order. Out: each with its place, since a join keeps no order.
{% from "ids.sql" import with_places %}
SELECT * FROM {{ with_places(rows, "sqlapriori_place") }} AS placed
