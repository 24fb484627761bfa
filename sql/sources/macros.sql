{# Phrases that the layouts share. Columns named sqlapriori_... are a reader's own: see Origin. #}

{# Whether a row is data that meets --where. #}
{% macro counted(origin, marked) -%}
TRUE{% if marked %} AND sqlapriori_kept{% endif %}{% if origin.has_blanks %} AND NOT sqlapriori_blank{% endif %}
{%- endmacro %}

{# The columns that describe a row's basket, each with a comma after it. #}
{% macro about_basket(origin, basket, carried, weight, marked) %}
{% for key in basket %}
    {% if origin.has_blanks %}CASE WHEN NOT sqlapriori_blank THEN {{ key }} END{% else %}{{ key }}{% endif %} AS basket_{{ loop.index }},
{% endfor %}
{% for part, (column, kind) in carried.items() %}
{% if part.last == "customer" and kind == "text" %}
    CASE WHEN trim({{ column }}) <> '' THEN {{ column }} END AS customer,
{% else %}
    {{ column }} AS {{ part }},
{% endif %}
{% endfor %}
{% if weight %}
    {{ weight }} AS weight,
{% endif %}
{% if basket and origin.several_files %}
    sqlapriori_file AS file,
{% endif %}
{% if marked %}
    sqlapriori_kept AS kept,
{% endif %}
{% if origin.has_blanks and not basket %}
    sqlapriori_blank AS blank,
{% endif %}
{% endmacro %}
