{# The hash of a record is linear in its fields, and that of a BIGINT folds it to 32 bits first. #}
{% macro row_hash(columns) -%}
hashtextextended(CAST(({{ columns | safe }}) AS TEXT), 0)
{%- endmacro %}
