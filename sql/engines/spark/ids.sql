{# The macros of ../../ids.sql, with every partition at work. They are translated with their caller. #}

{% macro unique_id() -%}
(monotonically_increasing_id() + 1)
{%- endmacro %}

{% macro key_id(keys) -%}
struct({{ keys | safe }})
{%- endmacro %}

{# Such an id is the partition's number, and then 33 bits that count the partition's rows. #}
{% macro with_places(table, column) -%}
(
    SELECT r.* EXCLUDE (id_), p.before + (r.id_ & {{ 2 ** 33 - 1 }}) + 1 AS {{ column | safe }}
    FROM (SELECT *, monotonically_increasing_id() AS id_ FROM {{ table }}) AS r
    JOIN (
        SELECT part, sum(count(*)) OVER (ORDER BY part) - count(*) AS before
        FROM (SELECT spark_partition_id() AS part FROM {{ table }}) AS parts
        GROUP BY part
    ) AS p ON p.part = r.id_ >> 33
)
{%- endmacro %}
