-- In: the lines. Out: how many of them were looked at, and how many baskets those belong to.
{% set keys = numbered("basket", lines.keys) %}
SELECT sum(size), count(*)
FROM (
    SELECT count(*) AS size
    FROM (SELECT {{ keys }} FROM {{ lines.relation }} LIMIT {{ count }}) AS first_lines
    GROUP BY {{ keys }}
) AS baskets
