-- In: a range of the baskets, and the roots' partners.
-- Out: as `project`, for the roots whose partners all have codes below {{ 64 * words }}. A set of such
-- codes is a mask of {{ words }} words, highest bit first, so that AND leaves a root's partners in a basket.
{% from "mining/counters/packed/macros.sql" import as_root, some_baskets, support %}
{% set halves = range((words + 1) // 2) %}
{% set last = 128 * halves | length - 1 %}
{# Reading 16 bytes as a UUID is the cheapest way from a bit string to numbers. #}
{% macro as_numbers(source, kept) -%}
SELECT
        {{ kept | safe }},
{% for i in halves %}
        CAST(CAST(bytes{% if words > 2 %}[{{ 16 * i + 1 }}:{{ 16 * i + 16 }}]{% endif %} AS UUID) AS UHUGEINT) AS two_{{ i }},
{% endfor %}
    FROM (SELECT *, CAST(bit_string AS BLOB) AS bytes FROM {{ source | safe }})
{%- endmacro %}
WITH {{ some_baskets(baskets, "base, items, weight" | safe, span, smallest=3) }},
basket_bits AS (
    SELECT *, list_aggregate(
        {% if last < baskets.width %}list_filter(items, lambda code: code <= {{ last }}){% else %}items{% endif %},
        'bitstring_agg', 0, {{ last }}
    ) AS bit_string
    FROM baskets
),
partner_bits AS (
    SELECT root, bitstring_agg(code, 0, {{ last }}) AS bit_string
    FROM {{ partners }}
    WHERE root NOT IN (SELECT root FROM {{ partners }} WHERE code >= {{ 64 * words }})
    GROUP BY root
),
held AS (
    {{ as_numbers("basket_bits", "base, items, weight") }}
),
wanted AS (
    {{ as_numbers("partner_bits", "root") }}
),
merged AS (
    SELECT
        w.root,
{% for i in halves %}
        h.two_{{ i }} & w.two_{{ i }} AS two_{{ i }},
{% endfor %}
        CAST({{ support(baskets) }} AS BIGINT) AS weight
    FROM (SELECT * EXCLUDE (items), unnest(items) AS code FROM held) AS h
    JOIN wanted AS w ON w.root = {{ as_root(baskets, "h.code") }}
    GROUP BY ALL
),
masks AS (
    SELECT
        root,
{% for i in range(words) %}
        CAST(two_{{ i // 2 }} {% if i is even %}>> 64{% else %}& {{ 2 ** 64 - 1 }}{% endif %} AS UBIGINT) AS m{{ i }},
{% endfor %}
        weight
    FROM merged
)
SELECT *
FROM masks
WHERE {% for i in range(words) %}{% if i %} + {% endif %}CAST(bit_count(m{{ i }}) AS SMALLINT){% endfor %} > 1
