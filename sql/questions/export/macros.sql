{# JSON has no infinity and no NaN, so they are the strings that most languages parse as such. #}
{% macro number(value) -%}
CASE
        WHEN isnan({{ value }}) THEN to_json('NaN')
        WHEN isinf({{ value }}) THEN to_json(CASE WHEN {{ value }} > 0 THEN 'Infinity' ELSE '-Infinity' END)
        ELSE to_json({{ value }})
    END
{%- endmacro %}

{# A column in a form that makes valid JSON. #}
{% macro as_json(name, column) -%}
{% if column.type in ("DOUBLE", "FLOAT") -%}
{{ number(name) }}
{%- elif column.type in ("DOUBLE[]", "FLOAT[]") -%}
list_transform({{ name }}, lambda member: {{ number("member" | safe) }})
{%- else -%}
{{ name }}
{%- endif %}
{%- endmacro %}
