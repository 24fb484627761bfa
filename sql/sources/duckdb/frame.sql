-- In: a data frame. Out: its rows. Categories become text, which sorts by value and stores plainly.
SELECT
{% for name, type in columns %}
    {% if type.startswith("ENUM") %}CAST({{ name }} AS VARCHAR{% if type.endswith("]") %}[]{% endif %}) AS {% endif %}{{ name }}{% if not loop.last %},{% endif +%}
{% endfor %}
FROM {{ frame }}
