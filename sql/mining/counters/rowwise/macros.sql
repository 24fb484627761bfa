{% from "macros.sql" import rows_within %}

{# The transactions of one range of baskets. #}
{% macro some(transactions, baskets) -%}
{{ rows_within(transactions, "basket", baskets) }}
{%- endmacro %}

{# The textbook join: itemsets c with one copy of the transactions for each of their k items. #}
{% macro containing(itemsets, k, transactions, baskets) -%}
FROM {{ some(transactions, baskets) }} AS t1
{% if k == 2 %}
{# Joined to the pairs first, each line would meet every other frequent item. #}
JOIN {{ some(transactions, baskets) }} AS t2 ON t2.basket = t1.basket AND t2.item > t1.item
JOIN {{ itemsets | safe }} AS c ON c.item_1 = t1.item AND c.item_2 = t2.item
{%- else %}
JOIN {{ itemsets | safe }} AS c ON c.item_1 = t1.item
{%- for i in range(2, k + 1) +%}
JOIN {{ some(transactions, baskets) }} AS t{{ i }} ON t{{ i }}.basket = t1.basket AND t{{ i }}.item = c.item_{{ i }}
{%- endfor %}
{%- endif %}
{%- endmacro %}
