-- In: the source's rows. Out: the first of them, to tell the layout from.
SELECT
{% for column in columns %}
    {% if as_text %}CAST({{ column }} AS TEXT){% else %}{{ column }}{% endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
FROM {{ origin.relation }}
{% if origin.has_blanks %}
WHERE NOT sqlapriori_blank
{% endif %}
LIMIT {{ limit }}
