{# The --by column under its own name, from the groups table g. #}
{% macro segment(by) -%}
{% if by %}g.segment AS {{ by }}, {% endif %}
{%- endmacro %}

{# The public columns of the stored itemsets i. #}
{% macro itemset_columns(shape) -%}
i.items, i.length, i.count, CAST(i.count AS DOUBLE) / g.transactions AS support
{%- if shape.labelled %}, i.labels{% endif %}
{%- if shape.valued %}, i.value{% endif %}
{%- if shape.with_customers %}, i.customers{% endif %}
{%- endmacro %}

{# The stored itemset i as one side of a rule's text. #}
{% macro words(i, shape) -%}
'{' || array_to_string({{ i | safe }}.{{ shape.names }}, ', ') || '}'
{%- endmacro %}

{# Whether the stored itemsets lhs and rhs have no category in common. #}
{% macro crosses() -%}
NOT coalesce(list_has_any(lhs.categories, rhs.categories), FALSE)
{%- endmacro %}

{# Each frequent pair both ways round, as an item and its partner. #}
{% macro partners(itemsets, items, labelled=false) -%}
SELECT
        p.group_id, a.item, b.item AS partner, p.count, a.count AS item_count, b.count AS partner_count,
{% if labelled %}
        a.label, b.label AS partner_label,
{% endif %}
        p.count / sqrt(CAST(a.count AS DOUBLE) * b.count) AS cosine
    FROM (
        SELECT group_id, items[1] AS item, items[2] AS partner, count FROM {{ itemsets }} WHERE length = 2
        UNION ALL
        SELECT group_id, items[2], items[1], count FROM {{ itemsets }} WHERE length = 2
    ) AS p
    JOIN {{ items }} AS a ON a.group_id = p.group_id AND a.item = p.item
    JOIN {{ items }} AS b ON b.group_id = p.group_id AND b.item = p.partner
{%- endmacro %}
