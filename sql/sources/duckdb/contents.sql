-- In: text columns. Out: for each, the type that all its values have, whether any is a code with
-- leading zeros, the share of numbers, and a value that is no number.
{% from "sources/macros.sql" import counted %}
{% from "sources/duckdb/macros.sql" import is_missing, parsed %}
SELECT
{% for column in columns %}
{% set filled %}count(*) FILTER (NOT {{ is_missing(column) }}){% endset %}
    {
        'type': CASE
{% for type in ("HUGEINT", "DOUBLE", "TIMESTAMP", "BOOLEAN") %}
            WHEN count({{ parsed(column, type) }}) = {{ filled }} THEN {{ type }}
{% endfor %}
            ELSE 'VARCHAR'
        END,
        'padded': bool_or(regexp_matches({{ column }}, '^0\d')),
        'number_share': count({{ parsed(column, "DOUBLE") }}) / {{ filled }},
        'stray': min({{ column }}) FILTER ({{ parsed(column, "DOUBLE") }} IS NULL AND NOT {{ is_missing(column) }})
    }{% if not loop.last %},{% endif +%}
{% endfor %}
FROM {{ rows }}
WHERE {{ counted(origin, marked) }}
