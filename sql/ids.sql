{# Ways to number rows. Ask for the weakest that will do: on a cluster, a plain row_number()
   takes every row through one task, and engines/spark/ids.sql does without. #}

{# An integer above 0 that no other row has. Store it before reading it twice. #}
{% macro unique_id() -%}
row_number() OVER ()
{%- endmacro %}

{# A value of any type that is equal exactly where these keys are. #}
{% macro key_id(keys) -%}
dense_rank() OVER (ORDER BY {{ keys | safe }})
{%- endmacro %}

{# A scratch table with one more column: each row's place in it, from 1. #}
{% macro with_places(table, column) -%}
(SELECT *, row_number() OVER () AS {{ column | safe }} FROM {{ table }})
{%- endmacro %}
