{% import "mining/encode/macros.sql" as common %}

{# As the common macro, but workers may scan, join and sort the lines. They cannot read a temporary table,
   so the codes reach them as an array, if that takes little of the server's shared memory. #}
{% macro by_basket(lines, codes, slice) -%}
{% set sent %}unnest((SELECT array_agg(d) FROM {{ codes.dictionary }} AS d WHERE kept)) AS sent{% endset %}
{% set dictionary = sent if codes.dictionary.rows <= 100000 else codes.dictionary %}
{{ common.by_basket(lines, {"dictionary": dictionary, "head": codes.head, "floored": codes.floored}, slice) }}
{%- endmacro %}
