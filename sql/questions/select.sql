-- In: a result table. Out: the rows that the reader asked for, in order, or only their number.
{% from "macros.sql" import among %}
{# A column, or the number of items in several list columns. #}
{% macro term(columns) -%}
{% if columns is sequence %}{% for column in columns %}len({{ column }}){% if not loop.last %} + {% endif %}{% endfor %}{% else %}{{ columns }}{% endif %}
{%- endmacro %}
{% if counting %}
SELECT count(*) FROM (
{% endif %}
SELECT *
FROM {{ relation }}
WHERE TRUE
{% for column, operator, value in comparisons %}
    AND {{ term(column) }} {% if value is none and operator == "=" %}IS NULL{% else %}{{ operator }} {{ value }}{% endif +%}
{% endfor %}
{% for sides, names in holding %}
    AND (
{% for side, is_list in sides.items() %}
        {% if not loop.first %}OR {% endif %}{% if is_list %}len(list_filter({{ side }}, lambda member: {{ among("member", names) }})) > 0{% else %}{{ among(side.last, names) }}{% endif +%}
{% endfor %}
    )
{% endfor %}
{% if order and not counting %}
ORDER BY {% for column, descending in order %}{{ term(column) }}{% if descending %} DESC{% else %} ASC{% endif %} NULLS LAST{% if not loop.last %}, {% endif %}{% endfor +%}
{% endif %}
{% if limit is not none %}
LIMIT {{ limit }}
{% endif %}
{% if counting %}
) AS chosen
{% endif %}
