{# In: a text column, and a reading of it. Out: a cell's value, or NULL. #}
{% from "sources/duckdb/macros.sql" import shape %}
{% if junk is defined %}
{% set digits %}
{% for part in junk %}replace({% endfor %}{{ column }}{% for part in junk %}, {{ part }}, ''){% endfor %}
{% endset %}
CASE WHEN {% if shapes %}{{ shape(column) }} IN ({{ shapes }}){% else %}lower({{ column }}) <> 'nan'{% endif %} THEN
    TRY_CAST(replace({{ digits }}, ',', '.') AS DOUBLE)
{% if minus %}
        * CASE WHEN regexp_matches({{ column }}, {{ minus }}) THEN -1 ELSE 1 END
{% endif %}
END
{% elif type == "DOUBLE" %}
{# What starts below the letters is no NaN and no infinity. #}
CASE WHEN {{ column }} < 'A' THEN TRY_CAST({{ column }} AS DOUBLE) END
{% elif type == "BIGINT" and guessed is defined %}
{# A cast alone would round a fraction. #}
CASE WHEN CAST(TRY_CAST({{ column }} AS BIGINT) AS TEXT) = {{ column }} THEN TRY_CAST({{ column }} AS BIGINT) END
{% elif type == "TIME" %}
CAST(try_strptime({{ column }}, [{{ formats }}]) AS TIME)
{% elif type == "TIMESTAMP" %}
coalesce(
{% if formats %}
    try_strptime({{ column }}, [{{ formats }}]),
{% endif %}
    CASE WHEN {{ column }} LIKE '____-%' OR {{ column }} LIKE '____/%' THEN TRY_CAST({{ column }} AS TIMESTAMP) END
)
{% else %}
TRY_CAST({{ column }} AS {{ type | safe }})
{% endif %}
