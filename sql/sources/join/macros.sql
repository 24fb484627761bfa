{# One side of a key, in the form in which it is compared with the other. #}
{% macro key(side, comparison) -%}
{% set name, column = side %}
{% if comparison == "as integers" and column.kind == "text" %}
{# A file's 007 or 7.0 is a table's 7. Any other text is no key. #}
CASE WHEN regexp_matches({{ name }}, '^-?[0-9]{1,19}([.]0*)?$') THEN
    CASE WHEN abs(CAST({{ name }} AS DECIMAL(38, 0))) <= 9223372036854775807 THEN CAST(CAST({{ name }} AS DECIMAL(38, 0)) AS BIGINT) END
END
{%- elif comparison == "as digits" %}
{# The same, where the lines hold the text and are too many for a pattern. #}
{% set text %}{% if column.kind == "fraction" %}CAST(CAST({{ name }} AS DECIMAL(38, 6)) AS TEXT){% else %}CAST({{ name }} AS TEXT){% endif %}{% endset %}
CASE
    WHEN {{ text }} LIKE '%.%' THEN ltrim(rtrim(rtrim({{ text }}, '0'), '.'), '0')
    WHEN {{ text }} LIKE '0%' THEN ltrim({{ text }}, '0')
    WHEN {{ text }} <> '' THEN {{ text }}
END
{%- elif comparison == "as text" %}
CAST({{ name }} AS TEXT)
{%- else %}
{{ name }}
{%- endif %}
{%- endmacro %}
