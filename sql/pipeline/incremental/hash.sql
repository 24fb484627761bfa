{# A 64-bit hash of a row. The second hash stirs the first, so that a sum of them changes even if
   two rows only trade values. #}
{% macro row_hash(columns) -%}
hash(hash({{ columns | safe }}))
{%- endmacro %}
