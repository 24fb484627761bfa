-- In: lines whose item is a lookup's key. Out: each key under the source's name for it, with its lines.
SELECT item AS {{ key }}, count(*) AS sqlapriori_lines
FROM {{ lines.relation }}
WHERE TRUE{% for key in range(1, lines.keys + 1) %} AND basket_{{ key }} IS NOT NULL{% endfor +%}
GROUP BY item
