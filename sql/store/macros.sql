{# The --by column under its own name, from the groups table g. #}
{% macro segment(by) -%}
{% if by %}g.segment AS {{ by }}, {% endif %}
{%- endmacro %}

{# The public columns of the stored itemsets i. #}
{% macro itemset_columns(shape) -%}
i.items, i.length, i.count, CAST(i.count AS DOUBLE) / g.transactions AS support
{%- if shape.labelled %}, i.labels{% endif %}
{%- if shape.valued %}, i.value{% endif %}
{%- endmacro %}
