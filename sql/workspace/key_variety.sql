-- In: a sample of basket keys. Out: how many values each of their columns takes.
SELECT
{% for key in range(1, keys + 1) %}
    count(DISTINCT basket_{{ key }}){% if not loop.last %},{% endif +%}
{% endfor %}
FROM {{ sample }}
