-- Out: one row of NULLs with the given columns, to try a condition on.
SELECT
{% for name, type in columns %}
    CAST(NULL AS {{ type }}) AS {{ name }}{% if not loop.last %},{% endif +%}
{% endfor %}
