{# Reading a text file's cells as other types. #}

{# Whether a cell is a usual spelling of "no value", or a repeat of the header. #}
{% macro is_missing(column) -%}
({{ column }} IS NULL OR list_contains(['na', 'n/a', '#n/a', 'nan', 'null', '?', '-', {{ column.last | lower }}], lower({{ column }})))
{%- endmacro %}

{# A cell in that type, or NULL. #}
{% macro parsed(column, type) -%}
{% if type == "DOUBLE" %}
{# What starts with a digit is no NaN, and needs one cast. A decimal comma is read where it cannot be a thousands mark. #}
coalesce(CASE WHEN {{ column }} >= '0' AND {{ column }} < ':' THEN TRY_CAST({{ column }} AS DOUBLE) END, CASE WHEN isfinite(TRY_CAST({{ column }} AS DOUBLE)) THEN TRY_CAST({{ column }} AS DOUBLE) WHEN regexp_full_match({{ column }}, '-?(0,\d+|\d+,(\d\d?|\d{4,}))') THEN TRY_CAST(replace({{ column }}, ',', '.') AS DOUBLE) END)
{%- elif type == "HUGEINT" %}
CASE WHEN regexp_full_match({{ column }}, '-?\d+') THEN TRY_CAST({{ column }} AS HUGEINT) END
{%- elif type == "TIMESTAMP" %}
{# Only with the year first is there no doubt about day and month. #}
CASE WHEN regexp_matches({{ column }}, '^\d{4}[-/]') THEN TRY_CAST({{ column }} AS TIMESTAMP) END
{%- else %}
CASE lower({{ column }}) WHEN 'true' THEN TRUE WHEN 'false' THEN FALSE END
{%- endif %}
{%- endmacro %}

{# The same, but a cell that is neither of that type nor missing stops the run. #}
{% macro required(column, type) -%}
{% if type == "TIMESTAMP" %}
{% set way = "', which is no date with the year first. Give its format, as in strptime(column, '%d/%m/%Y')." %}
{% else %}
{% set way = "', which is not a plain number. Correct it, or leave such rows out: --where \"TRY_CAST(column AS DOUBLE) IS NOT NULL\"." %}
{% endif %}
coalesce({{ parsed(column, type) }}, CASE WHEN NOT {{ is_missing(column) }} THEN error({{ "sqlapriori: Column " ~ column.last ~ " holds '" }} || {{ column }} || {{ way }}) END)
{%- endmacro %}
