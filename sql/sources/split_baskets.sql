-- In: the lines. Out: how many baskets have lines in more than one group.
SELECT count(*)
FROM (
    SELECT 1
    FROM (SELECT DISTINCT {{ numbered("basket", lines.keys) }}, segment FROM {{ lines.relation }}) AS parts
    WHERE TRUE{% for key in range(1, lines.keys + 1) %} AND basket_{{ key }} IS NOT NULL{% endfor +%}
    GROUP BY {{ numbered("basket", lines.keys) }}
    HAVING count(*) > 1
) AS split
