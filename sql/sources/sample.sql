-- In: the source's rows. Out: the first of them as text, to tell the layout from.
SELECT
{% for column in columns %}
    CAST({{ column }} AS TEXT){% if not loop.last %},{% endif +%}
{% endfor %}
FROM {{ origin.relation }}
{% if origin.has_blanks %}
WHERE NOT sqlapriori_blank
{% endif %}
LIMIT {{ limit }}
