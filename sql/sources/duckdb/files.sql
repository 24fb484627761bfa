-- In: runs of files that are alike, each with its own numbering of them.
-- Out: all their rows in order, with columns matched by name, and the file of each row.
{% for part in parts %}
SELECT
    * REPLACE (CAST(sqlapriori_file + {{ part.first }} AS INTEGER) AS sqlapriori_file)
{%- if filename %},
    [{{ part.labels }}][CAST(sqlapriori_file AS INTEGER) + 1] AS {{ filename }}
{%- endif +%}
FROM {{ part.relation }}
{% if not loop.last %}
UNION ALL BY NAME
{% endif %}
{% endfor %}
