-- In: a file's rows. Out: their ids and these columns, with each basket's first line marked.
-- Another file may hold the same order again.
{% from "sources/macros.sql" import counted %}
SELECT
    * EXCLUDE (sqlapriori_place),
    sqlapriori_place = min(sqlapriori_place) OVER (PARTITION BY sqlapriori_file, {{ keys }}) AS sqlapriori_first
FROM (
    SELECT {{ keys }}, {{ columns }}, sqlapriori_file, row_number() OVER () AS sqlapriori_place
    FROM {{ origin.relation }}
    WHERE {{ counted(origin, false) }}{% for key in keys %} AND {{ key }} IS NOT NULL{% endfor +%}
)
