-- In: the source's rows, one for each item of each basket.
-- Out: the same rows under the column names that every later step uses.
{% from "sources/macros.sql" import about_basket %}
SELECT
{{ about_basket(origin, basket, carried, weight, marked) -}}
{% if label %}
    CAST({{ label }} AS TEXT) AS label,
{% endif %}
{% if category %}
    {{ category }} AS category,
{% endif %}
{% if value %}
    CAST({{ value }} AS DOUBLE) AS value,
{% endif %}
    {{ item }} AS item
FROM {{ rows }}
