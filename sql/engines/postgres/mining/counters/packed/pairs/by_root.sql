{# Counting the pairs that have no field to themselves one root at a time, in a hash table that fits the CPU's cache. #}

{% macro weight_type(baskets) %}{% if baskets.weighted_pairs < 2 ** 31 %}INTEGER{% else %}BIGINT{% endif %}{% endmacro %}

{# The CTEs up to `tails(batch, root, weight, tail)`: each rare item of each basket, with the rare items before it. #}
{% macro tails(baskets, fields, heavy, type, batch="0") -%}
rare AS (
    SELECT
        base,
        items[width_bucket(CAST({{ fields.exact - 1 }} AS {{ type }}), items) + 1:] AS items,
        CAST(weight AS {{ weight_type(baskets) }}) AS weight,
        {{ batch | safe }} AS batch
    FROM {{ baskets.relation }}
    WHERE size <= {{ baskets.longest }} AND items[size - 1] >= {{ fields.exact }}
    OFFSET 0
),
tails AS (
    SELECT batch, base + code AS root, weight, items[1:width_bucket(code, items) - 1] AS tail
    FROM (SELECT *, unnest(items[2:]) AS code FROM rare) AS spread
{% if fields.shared %}
    WHERE base + code IN (SELECT root FROM {{ heavy }} WHERE code >= {{ fields.exact }})
{% endif %}
    OFFSET 0
)
{%- endmacro %}

{# Gives (root, code, n) for each row of `by_root(root, tails)`, whose tails are pairs of a weight and an array. #}
{% macro partners(baskets, type) -%}
SELECT r.root, partner.code, partner.n
    FROM by_root AS r
    CROSS JOIN LATERAL (
        SELECT code, sum(weight) AS n
        FROM (
            SELECT weight, unnest(codes) AS code
            FROM unnest(r.tails) AS tail (weight {{ weight_type(baskets) }}, codes {{ type }}[])
        ) AS pairs
        GROUP BY code
    ) AS partner
{%- endmacro %}
