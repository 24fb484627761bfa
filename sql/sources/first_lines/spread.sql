-- In: a file's rows, and its baskets' first lines. Out: the rows, with the first line's values on all.
SELECT r.* REPLACE (
{% for column in columns %}
    coalesce(r.{{ column }}, f.{{ column }}) AS {{ column }}{% if not loop.last %},{% endif +%}
{% endfor %}
)
FROM {{ origin.relation }} AS r
LEFT JOIN (SELECT * FROM {{ firsts }} WHERE sqlapriori_first) AS f
    ON f.sqlapriori_file = r.sqlapriori_file{% for key in keys %} AND f.{{ key }} = r.{{ key }}{% endfor +%}
