{# Phrases that the templates of an incremental run share. #}

{# The columns of a line on which a count depends. #}
{% macro counted(lines) -%}
{{ numbered("basket", lines.keys) }}{% if lines.grouped %}, segment{% endif %}{% if lines.weighted %}, times{% endif %}, item
{%- endmacro %}

{# Whether a line is settled under a `Cut`, and whether it is not. Every line is one or the other.
   Neither is written as NOT the other, which would keep a column store from skipping blocks. #}
{% macro settled(cut) -%}
({% if cut.mark is none %}FALSE{% else %}mark {% if cut.last_is_open %}<{% else %}<={% endif %} {{ cut.mark }}{% endif %}
{%- if not cut.nulls_are_open %} OR mark IS NULL{% endif %})
{%- endmacro %}

{% macro unsettled(cut) -%}
({% if cut.mark is none %}mark IS NOT NULL{% else %}mark {% if cut.last_is_open %}>={% else %}>{% endif %} {{ cut.mark }}{% endif %}
{%- if cut.nulls_are_open %} OR mark IS NULL{% endif %})
{%- endmacro %}

{# A table with the numbers that its segments have in this run. NULL, if it occurs, is number 1. #}
{% macro in_groups(table, segments) -%}
{% if segments %}
(SELECT t.*, coalesce(s.group_id, 1) AS group_id FROM {{ table }} AS t LEFT JOIN {{ segments }} AS s ON s.segment = t.segment)
{%- else %}
(SELECT *, 1 AS group_id FROM {{ table }})
{%- endif %}
{%- endmacro %}

{# The other way: the segment of the row t, and the join that finds it. #}
{% macro segment(segments) -%}
{% if segments %}s.segment, {% endif %}
{%- endmacro %}

{% macro with_segment(segments) -%}
{% if segments %}JOIN {{ segments }} AS s ON s.group_id = t.group_id{% endif %}
{%- endmacro %}

{# How far below a group's minimum count a full run mines. Where most baskets hold an itemset, a
   small step down brings many more itemsets, and chance moves the counts little. #}
{% macro margin(share) -%}
CAST(floor({{ share }} * t.min_count * power(1 - CAST(least(t.min_count, t.transactions) AS DOUBLE) / greatest(t.transactions, 1), 2)) AS BIGINT)
{%- endmacro %}
