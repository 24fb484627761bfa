{# xxhash64 passes over a NULL, so it is told where they are. A sum of BIGINTs would overflow. #}
{% macro row_hash(columns) -%}
CAST(xxhash64({{ columns | safe }}{% for column in columns.split(", ") %}, {{ column | safe }} IS NULL{% endfor %}) AS DECIMAL(20, 0))
{%- endmacro %}
