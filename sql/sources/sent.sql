-- Out: a lookup's rows, which were sent as text, in their own types again.
SELECT
{% for name, type in types.items() %}
    CAST({{ name }} AS {{ type }}) AS {{ name }}{% if not loop.last %},{% endif +%}
{% endfor %}
