{% from "macros.sql" import among %}

{# Each item of each itemset, with the itemset that is left without it. #}
{% macro subsets(itemsets, length=none) -%}
SELECT m.id AS itemset, m.group_id, m.length, m.count, m.item, m.position, s.id AS subset, s.count AS subset_count
    FROM (
        SELECT id, group_id, length, count, item, position, list_filter(items, lambda other: other <> item) AS rest
        FROM (
            SELECT id, group_id, length, count, items, unnest(items) AS item, generate_subscripts(items, 1) AS position
            FROM {{ itemsets }}
            WHERE length {% if length %}= {{ length }}{% else %}> 1{% endif +%}
        ) AS spread
    ) AS m
    JOIN {% if length %}(SELECT * FROM {{ itemsets }} WHERE length = {{ length - 1 }}){% else %}{{ itemsets }}{% endif %} AS s
        ON s.group_id = m.group_id AND s.items = m.rest
{%- endmacro %}

{# The ids of the itemsets that hold one of the named items or, with `other`, any item but those. #}
{% macro holding(itemsets, names, other=false) -%}
SELECT id FROM (SELECT id, unnest(items) AS item FROM {{ itemsets }}) AS members
WHERE {% if other %}NOT {% endif %}{{ among("item", names) }}
{%- endmacro %}
