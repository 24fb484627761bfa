{% from "macros.sql" import in_slice %}

{# The first columns of a gathered basket. Its lines must agree in weight, which `heaviest` shows. #}
{% macro group_and_weight(lines) -%}
{% if lines.grouped %}l.group_id{% else %}1 AS group_id{% endif %},
{%- if lines.weighted %} min(l.times) AS weight, max(l.times) AS heaviest
{%- else %} 1 AS weight, 1 AS heaviest
{%- endif %}
{%- endmacro %}

{# One slice of the lines, each with its item's `code` and its bit of the head as `flag`, grouped by basket.
   Unless N is known already, a basket that has no item must come through too. #}
{% macro by_basket(lines, codes, slice, sort=false) -%}
{% set basket %}{% if lines.grouped %}l.group_id, {% endif %}{{ numbered("l.basket", lines.keys) }}{% endset %}
FROM (
        SELECT {{ basket }}, {% if lines.weighted %}l.times, {% endif %}d.code{% if codes.head %}, d.flag{% endif +%}
        FROM (SELECT * FROM {{ lines.relation }} WHERE {{ in_slice(slice) }}) AS l
        {% if lines.without_item and not codes.floored %}LEFT {% endif %}JOIN (
            SELECT *, CASE WHEN code < {{ codes.head }} THEN CAST(1 AS BIGINT) << code ELSE 0 END AS flag
            FROM {{ codes.dictionary }}
            WHERE kept
        ) AS d ON d.item = l.item{% if lines.grouped %} AND d.group_id = l.group_id{% endif +%}
{% if sort %}
        -- Lists grow twice as fast when each basket's lines arrive together.
        ORDER BY {{ basket }}, d.code
{% endif %}
    ) AS l
    GROUP BY {{ basket }}
{%- endmacro %}

{# On a short list, keeping each item's first place costs a third of hashing it. #}
{% macro without_repeats(short) -%}
CASE
            WHEN len(items) > {{ short }} THEN list_distinct(items)
            ELSE list_filter(items, lambda code, place: list_position(items, code) = place)
        END
{%- endmacro %}

{# One part of the gathered baskets, as `g`, with their group's `base` and its `width` in L_1. #}
{% macro with_widths(gathered, singles, width, part) -%}
(
{% if gathered.lines.grouped %}
        SELECT g.*, w.base, w.width
        FROM {{ gathered.baskets }} AS g
        JOIN (
            SELECT group_id, min(root - code) AS base, max(code) + 1 AS width
            FROM {{ singles }}
            GROUP BY group_id
        ) AS w ON w.group_id = g.group_id
{% else %}
        SELECT *, 0 AS base, {{ width }} AS width FROM {{ gathered.baskets }}
{% endif %}
        WHERE part = {{ part }} AND size > 1 AND weight > 0
    ) AS g
{%- endmacro %}
