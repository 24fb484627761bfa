-- In: lines with each basket's first marked.
-- Out: for each column, whether there are later lines, and only first lines have a value.
SELECT
{% for column in columns %}
    NOT bool_and(sqlapriori_first) AND bool_and(sqlapriori_first) FILTER ({{ column }} IS NOT NULL){% if not loop.last %},{% endif +%}
{% endfor %}
FROM {{ firsts }}
