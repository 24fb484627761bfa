{# What recommending for one basket and for a table of them share. #}
{% from "store/macros.sql" import segment, words %}

{# Whether the line l belongs to a basket. #}
{% macro has_basket(lines) -%}
{% for key in range(1, lines.keys + 1) %}l.basket_{{ key }} IS NOT NULL{% if not loop.last %} AND {% endif %}{% endfor %}
{%- endmacro %}

{# The ranking. An offer is one item on the right of a rule with lift above 1, and offers are
   numbered from the best. So an item's lowest offer is the rule behind it, and gives its rank.
   `met` keeps only the rules whose left side has an id in that table. #}
{% macro offers(stored, labelled, met=none) -%}
SELECT
        row_number() OVER (
            ORDER BY confidence DESC, lift DESC, item ASC, count DESC,
                length ASC, left_items ASC, right_items ASC, group_id ASC
        ) AS offer,
        group_id, item, antecedent, consequent, count, confidence, lift{% if labelled %}, labels[position] AS label{% endif +%}
    FROM (
        SELECT
            r.group_id,
            r.antecedent,
            r.consequent,
            r.count,
            CAST(r.count AS DOUBLE) / r.antecedent_count AS confidence,
            CAST(r.count AS DOUBLE) * g.transactions / (CAST(r.antecedent_count AS DOUBLE) * r.consequent_count) AS lift,
            lhs.length + rhs.length AS length,
            lhs.items AS left_items,
            rhs.items AS right_items,
{% if labelled %}
            rhs.labels,
            generate_subscripts(rhs.items, 1) AS position,
{% endif %}
            unnest(rhs.items) AS item
        FROM {{ stored.rules }} AS r
        JOIN {{ stored.groups }} AS g ON g.group_id = r.group_id
        JOIN {{ stored.itemsets }} AS lhs ON lhs.id = r.antecedent
        JOIN {{ stored.itemsets }} AS rhs ON rhs.id = r.consequent
{% if met %}
        WHERE r.antecedent IN (SELECT id FROM {{ met | safe }})
{% endif %}
    ) AS spread
    WHERE lift > 1
{%- endmacro %}

{# The rows (rank, offer) of `ranked` as users read them, after the basket's `keys`. #}
{% macro recommendations(ranked, offers, stored, shape, keys={}) -%}
SELECT
    {{ segment(shape.by) }}{% for key, name in keys.items() %}r.basket_{{ key }} AS {{ name }}, {% endfor %}r.rank,
    o.item,
{% if shape.labelled %}
    o.label,
{% endif %}
    o.confidence,
    o.lift,
    o.count,
    lhs.items AS antecedent,
    rhs.items AS consequent,
{% if shape.labelled %}
    lhs.labels AS antecedent_labels,
    rhs.labels AS consequent_labels,
{% endif %}
    {{ words("lhs", shape) }} || ' => ' || {{ words("rhs", shape) }} AS rule
FROM {{ ranked }} AS r
JOIN {{ offers }} AS o ON o.offer = r.offer
JOIN {{ stored.itemsets }} AS lhs ON lhs.id = o.antecedent
JOIN {{ stored.itemsets }} AS rhs ON rhs.id = o.consequent
{% if shape.by %}
JOIN {{ stored.groups }} AS g ON g.group_id = o.group_id
{% endif %}
{%- endmacro %}

{# A group's value as text that is never NULL, so that the NULL group joins like any other. #}
{% macro group_key(value) -%}
coalesce('=' || CAST({{ value | safe }} AS TEXT), '')
{%- endmacro %}
