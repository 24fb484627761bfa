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

{# The stored itemset i as one side of a rule's text. #}
{% macro words(i, shape) -%}
'{' || array_to_string({{ i | safe }}.{{ shape.names }}, ', ') || '}'
{%- endmacro %}

{# Whether the stored itemsets lhs and rhs have no category in common. #}
{% macro crosses() -%}
NOT coalesce(list_has_any(lhs.categories, rhs.categories), FALSE)
{%- endmacro %}
