-- In: the lines. Out: how many of them were looked at, how many baskets those belong to, and their ids' range.
{% set keys = numbered("basket", lines.keys) %}
SELECT sum(size), count(*), {% if numbered_ids %}min(basket_1), max(basket_1){% else %}NULL, NULL{% endif +%}
FROM (
    SELECT {{ keys }}, count(*) AS size
    FROM (SELECT {{ keys }} FROM {{ lines.relation }} LIMIT {{ count }}) AS first_lines
    GROUP BY {{ keys }}
) AS baskets
