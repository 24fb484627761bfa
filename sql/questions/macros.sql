{# What recommending for one basket, recommending for many, and evaluating share. #}
{% from "macros.sql" import among, within %}
{% from "store/macros.sql" import segment, words %}

{# The body of a CTE: a table's rows for a range of the baskets. They are too few for several
   threads to scan, unless they are materialized. #}
{% macro of_baskets(table, span) -%}
{% if not span %}NOT {% endif %}MATERIALIZED (SELECT * FROM {{ table }} WHERE {{ within("kind", span) }})
{%- endmacro %}

{# Whether the stored item may be offered. #}
{% macro on_offer(item, offering) -%}
{% if offering.excluded %}NOT {{ among(item, offering.excluded) }}{% else %}TRUE{% endif %}
{%- if offering.sold_only %} AND {{ is_sold(item, offering.stored) }}{% endif %}
{%- endmacro %}

{# Whether the stored item is no ancestor. #}
{% macro is_sold(item, stored) -%}
{% if stored.ancestors %}{{ item | safe }} NOT IN (SELECT other FROM {{ stored.ancestors }}){% else %}TRUE{% endif %}
{%- endmacro %}

{# A cosine as a whole number, so that a sum is exact in any order and equal scores tie. #}
{% macro points(cosine) -%}
floor({{ cosine | safe }} * 1000000000000 + 0.5)
{%- endmacro %}

{% macro score(points) -%}
CAST({{ points | safe }} AS DOUBLE) / 1000000000000
{%- endmacro %}

{# The rules with lift above 1, once for each item of `right_sides` that they offer. #}
{% macro applicable(stored, for_basket) -%}
SELECT *
        FROM (
            SELECT
                r.group_id, m.item, r.antecedent, r.consequent, r.count,
                CAST(r.count AS DOUBLE) / r.antecedent_count AS confidence,
                CAST(r.count AS DOUBLE) * g.transactions / (CAST(r.antecedent_count AS DOUBLE) * r.consequent_count) AS lift
            FROM {{ stored.rules }} AS r
            JOIN {{ stored.groups }} AS g ON g.group_id = r.group_id
            JOIN right_sides AS m ON m.id = r.consequent
{% if for_basket %}
            WHERE r.antecedent IN (SELECT id FROM met)
{% endif %}
        ) AS measured
        WHERE lift > 1
{%- endmacro %}

{# The ranking, as the CTE `offers`. An offer is one item on the right of a rule, and offers are
   numbered from the best. So an item's lowest offer is the rule behind it, and gives its rank.
   Only an item's surest rules are sorted: those of each left side or, `for_basket`, those of
   all the left sides in `met`, for the items that are not `held`.
   A `lateral` query reads every right side: DuckDB 1.5 loses rows of a subquery nested so deep. #}
{% macro offers(offering, for_basket=false, lateral=false) -%}
{% set stored = offering.stored %}
{% set scope = ("group_id" if for_basket else "antecedent") | safe %}
right_sides AS (
    SELECT m.*
    FROM (
        SELECT id, unnest(items) AS item
        FROM {{ stored.itemsets }}
        WHERE id IN (SELECT consequent FROM {{ stored.rules }}{% if for_basket and not lateral %} WHERE antecedent IN (SELECT id FROM met){% endif %})
    ) AS m
{% if for_basket %}
    LEFT JOIN held ON held.name = CAST(m.item AS TEXT)
{% endif %}
    WHERE {{ on_offer("m.item", offering) }}{% if for_basket %} AND held.name IS NULL{% endif +%}
),
surest AS (
    SELECT {{ scope }}, item, max(confidence) AS confidence
    FROM (
        {{ applicable(stored, for_basket) }}
    ) AS r
    GROUP BY {{ scope }}, item
),
sides AS (
    SELECT id, length, row_number() OVER (ORDER BY items ASC) AS place FROM {{ stored.itemsets }}
{% if for_basket %}
    WHERE id IN (SELECT id FROM met UNION ALL SELECT id FROM right_sides)
{% endif %}
),
offers AS (
    SELECT
        row_number() OVER (
            ORDER BY r.confidence DESC, r.lift DESC, r.item ASC, r.count DESC,
                lhs.length + rhs.length ASC, lhs.place ASC, rhs.place ASC, r.group_id ASC
        ) AS offer,
        r.group_id, r.item, r.antecedent, r.consequent, r.count, r.confidence, r.lift
{%- if offering.shape.labelled %}, i.label{% endif +%}
    FROM (
        {{ applicable(stored, for_basket) }}
    ) AS r
    JOIN surest AS s ON s.{{ scope }} = r.{{ scope }} AND s.item = r.item AND s.confidence = r.confidence
    JOIN sides AS lhs ON lhs.id = r.antecedent
    JOIN sides AS rhs ON rhs.id = r.consequent
{% if offering.shape.labelled %}
    JOIN {{ stored.all_items }} AS i ON i.group_id = r.group_id AND i.item = r.item
{% endif %}
)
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

{# The same for the rows (rank, offer, points) of the method `pairs`, whose offers are items. #}
{% macro scored_items(ranked, offers, stored, shape, keys={}) -%}
SELECT
    {{ segment(shape.by_beside(["score"])) }}{% for key, name in keys.items() %}r.basket_{{ key }} AS {{ name }}, {% endfor %}r.rank,
    o.item,
{% if shape.labelled %}
    o.label,
{% endif %}
    {{ score("r.points") }} AS score
FROM {{ ranked }} AS r
JOIN {{ offers }} AS o ON o.code = r.offer
{% if shape.by %}
JOIN {{ stored.groups }} AS g ON g.group_id = o.group_id
{% endif %}
{%- endmacro %}

{# Whether a value that was cast from a name is not merely the nearest number to it. #}
{% macro unrounded(name, value) -%}
coalesce(TRY_CAST({{ name | safe }} AS DOUBLE) = TRY_CAST(CAST({{ value | safe }} AS TEXT) AS DOUBLE), TRUE)
{%- endmacro %}

{# The CTE `held`: the text of the items in the CTE `named`, and of their ancestors. #}
{% macro held(stored) -%}
held AS (
    SELECT DISTINCT name FROM named
{% if stored.ancestors %}
    UNION
    SELECT a.other FROM {{ stored.ancestors }} AS a JOIN named ON named.name = a.item
{% endif %}
)
{%- endmacro %}
