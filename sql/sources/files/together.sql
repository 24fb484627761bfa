-- In: runs of files that are alike, each with its own numbering of them.
-- Out: all their rows in order, with columns matched by name, and the file of each row.
{% set earlier = namespace(files=0) %}
{% for relation, labels in parts %}
SELECT
    * REPLACE (CAST(sqlapriori_file + {{ earlier.files }} AS INTEGER) AS sqlapriori_file)
{%- if filename %},
    [{{ labels }}][CAST(sqlapriori_file AS INTEGER) + 1] AS {{ filename }}
{%- endif +%}
FROM {{ relation }}
{% if not loop.last %}
UNION ALL BY NAME
{% endif %}
{% set earlier.files = earlier.files + labels | length %}
{% endfor %}
