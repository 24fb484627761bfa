-- In: the lines. Out: about how many baskets they make, from the one in 64 that a hash picks.
{% set keys = numbered("basket", lines.keys) %}
SELECT 64 * count(*)
FROM (SELECT DISTINCT {{ keys }} FROM {{ lines.relation }} WHERE hashtext(concat({{ keys }})) & 63 = 0) AS baskets
