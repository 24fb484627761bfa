-- In: a text file's rows. Out: the columns of --where in their types, with their text kept aside.
{% from "sources/duckdb/macros.sql" import required %}
SELECT
    *{% if casts %} REPLACE (
{% for column, type in casts.items() %}
        {{ required(column, type) }} AS {{ column }}{% if not loop.last %},{% endif +%}
{% endfor %}
    ){% endif %}
{%- for column in casts %},
    r.{{ column }} AS sqlapriori_text_{{ loop.index }}
{%- endfor +%}
FROM {{ rows }} AS r
