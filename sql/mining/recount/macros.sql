{% from "macros.sql" import in_slice %}

{# Whether the line l belongs to a basket. #}
{% macro has_basket(lines) -%}
{% for key in range(1, lines.keys + 1) %}l.basket_{{ key }} IS NOT NULL{% if not loop.last %} AND {% endif %}{% endfor %}
{%- endmacro %}

{# The lines that belong to a basket, each with the `group_id` that its segment has in `groups`, or NULL. #}
{% macro with_group(lines, groups, as_text=false) -%}
SELECT
    l.*,
{% if lines.grouped %}
    CASE
        WHEN l.segment IS NULL THEN (SELECT min(group_id) FROM {{ groups }} WHERE segment IS NULL)
        ELSE g.group_id
    END AS group_id
FROM {{ lines.relation }} AS l
LEFT JOIN {{ groups }} AS g
    ON {% if as_text %}CAST(g.segment AS TEXT) = CAST(l.segment AS TEXT){% else %}g.segment = l.segment{% endif +%}
{% else %}
    1 AS group_id
FROM {{ lines.relation }} AS l
{% endif %}
WHERE {{ has_basket(lines) }}
{%- endmacro %}

{# One slice of the lines as l, and their codes as c. #}
{% macro coded(lines, slice, plan, join="JOIN") -%}
(SELECT * FROM {{ lines.relation }} WHERE {{ in_slice(slice) }}) AS l
{{ join | safe }} {{ plan.codes }} AS c ON c.item = l.item{% if lines.grouped %} AND c.group_id = l.group_id{% endif %}
{%- endmacro %}

{# What tells baskets apart. #}
{% macro basket(lines, alias="l") -%}
{% if lines.grouped %}{{ alias | safe }}.group_id, {% endif %}{{ numbered(alias ~ ".basket", lines.keys) }}
{%- endmacro %}

{% macro same_basket(lines, one, other) -%}
({{ basket(lines, one) }}) = ({{ basket(lines, other) }})
{%- endmacro %}

{# The flags of a basket's items, as a string of bits. #}
{% macro signature(plan, code="c.code") -%}
bitstring_agg({{ flag(plan, code) }}, 0, {{ plan.flags }})
{%- endmacro %}

{# An item's place in a signature. Where there are very many, items share flags. #}
{% macro flag(plan, code) -%}
{{ code | safe }}{% if plan.shares_flags %} % {{ plan.flags }} + 1{% endif %}
{%- endmacro %}

{# 1 if the basket b holds the item of a slot of the unit u, else 0. #}
{% macro has(plan, slot) -%}
{% if plan.shares_flags %}
CASE WHEN get_bit(b.signature, u.flag_{{ slot }}) = 1 AND list_contains(b.codes, u.code_{{ slot }}) THEN 1 ELSE 0 END
{%- else %}
get_bit(b.signature, u.flag_{{ slot }})
{%- endif %}
{%- endmacro %}

{# The CTEs up to `projected`: each basket once for each unit of a tier whose shared items it holds,
   with a `mask` of the slots that it holds. No item has the flag 0, which fills the empty slots.
   With `once`, an item that a basket repeats leads to its units only once.
   Materialized, even a small table is shared evenly among the threads. #}
{% macro projected(baskets, plan, tier, once=false) -%}
{% set later = range(2, tier.width + 1) %}
baskets AS MATERIALIZED (
    SELECT * FROM {{ baskets }}
),
units AS (
    SELECT
        unit,
        shared,
{% for slot in later %}
        codes[{{ slot }}] AS code_{{ slot }},
        coalesce({{ flag(plan, "codes[%d]" % slot) }}, 0) AS flag_{{ slot }},
{% endfor %}
        codes[1] AS root
    FROM {{ plan.units }}
    WHERE width > {{ tier.above }} AND width <= {{ tier.width }}
),
projected AS (
    SELECT
        b.*,
        u.unit,
        CAST({{ 2 ** 62 }} AS BIGINT)
{% for slot in later %}
            | ({{ has(plan, slot) }} * CAST({{ 2 ** (63 - slot) }} AS BIGINT))
{% endfor %}
        AS mask
    FROM (SELECT *, unnest(codes) AS root{% if once %}, generate_subscripts(codes, 1) AS place{% endif %} FROM baskets) AS b
    JOIN units AS u ON u.root = b.root
    WHERE {% if once %}array_position(b.codes, b.root) = b.place{% else %}TRUE{% endif +%}
{% for slot in later if slot <= plan.shared %}
        AND (u.shared < {{ slot }} OR {{ has(plan, slot) }} = 1)
{% endfor %}
)
{%- endmacro %}

{# Each chunk of itemsets, with the slots that all of them have, and those that any has. #}
{% macro chunks(plan) -%}
chunks AS (
    SELECT unit, chunk, bit_and(mask) AS common, bit_or(mask) AS used FROM {{ plan.masks }} GROUP BY unit, chunk
)
{%- endmacro %}

{# Whether one mask has every bit of another. #}
{% macro holds(mask, wanted) -%}
({{ mask | safe }} & {{ wanted | safe }}) = {{ wanted | safe }}
{%- endmacro %}
