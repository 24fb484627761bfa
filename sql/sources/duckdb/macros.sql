{# Reading a text file's cells as other types. #}

{# Whether a cell is a usual spelling of "no value". #}
{% macro is_missing(cell) -%}
({{ cell }} IS NULL OR list_contains(['na', 'n/a', '#n/a', 'nan', 'nat', 'null', '?', '-', '$-', '$ -'], lower({{ cell }})))
{%- endmacro %}

{# A cell with 9 for each digit. A leading zero stays apart: 0,125 has no thousands. #}
{% macro shape(cell) -%}
translate(regexp_replace({{ cell }}, '^(\D*)0', '\1o'), '012345678', '999999999')
{%- endmacro %}
