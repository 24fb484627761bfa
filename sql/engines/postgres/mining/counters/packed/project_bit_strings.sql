-- In: the baskets, and the roots' partners.
-- Out: as `project`, for the roots whose partners all have codes below {{ 64 * words }}. One AND of two
-- bit strings leaves a root's partners in a basket, and only the merged rows are spelled out as lists.
{% set beyond = 64 * words %}
{% set nothing = ("CAST(0 AS BIT(" ~ (beyond + 1) ~ "))") | safe %}
-- AND takes a nanosecond a byte, so each root's string ends at its last partner.
WITH wanted AS (
    SELECT
        root,
        substring(bit_or(set_bit({{ nothing }}, code, 1)) FOR max(code) / 8 * 8 + 8) AS mask,
        max(code) / 8 * 8 + 8 AS length,
        array_agg(code) AS codes
    FROM {{ partners }}
    WHERE root NOT IN (SELECT root FROM {{ partners }} WHERE code >= {{ beyond }})
    GROUP BY root
),
-- A root's partners come before it: a basket's last item is no partner, and its first two are no roots.
baskets AS (
    SELECT base, items, weight, least(size - 1, width_bucket((SELECT max(code) FROM {{ partners }} WHERE code < {{ beyond }}), items)) AS partners
    FROM {{ baskets.relation }}
    WHERE size BETWEEN 3 AND {{ baskets.longest }} AND items[2] < {{ beyond }}
    OFFSET 0
),
-- Nested calls take a third of the time of a subquery. A place past the end, or a higher code, sets a spare bit.
held AS (
    SELECT base, items, weight, CASE
{% for count in (4, 8, 12, 16, 24, 32) %}
        WHEN partners <= {{ count }} THEN {{ "set_bit(" | safe * count }}{{ nothing }}
            {%- for place in range(1, count + 1) %}, least(items[{{ place }}], {{ beyond }}), 1){% endfor +%}
{% endfor %}
        ELSE (SELECT bit_or(set_bit({{ nothing }}, code, 1)) FROM (SELECT unnest(items[1:partners]) AS code) AS members)
    END AS mask
    FROM baskets
    -- Keeps the planner from building the mask anew for each item.
    OFFSET 0
),
cut AS (
    SELECT w.root, substring(h.mask FOR w.length) & w.mask AS kept, h.weight
    FROM (SELECT base, unnest(items[3:]) AS code, mask, weight FROM held) AS h
    JOIN wanted AS w ON w.root = h.base + h.code
    OFFSET 0
),
-- Bit strings cannot be hashed, but their bytes can: 32 bits of length, then each byte's bits reversed.
merged AS (
    SELECT root, varbit_send(kept) AS bytes, CAST(sum(weight) AS BIGINT) AS weight
    FROM cut
    WHERE bit_count(kept) > 1
    GROUP BY 1, 2
)
SELECT
    m.root,
    ARRAY(
        SELECT code FROM (SELECT unnest(w.codes) AS code) AS members WHERE get_bit(m.bytes, 32 + (code # 7)) = 1
    ) AS kept,
    m.weight
FROM merged AS m
JOIN wanted AS w ON w.root = m.root
