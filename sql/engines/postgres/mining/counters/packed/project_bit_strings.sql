-- In: the baskets, and the roots' partners.
-- Out: as `project`, for the roots whose partners all have codes below {{ 64 * words }}. One AND of two
-- bit strings leaves a root's partners in a basket, and only the merged rows are spelled out as lists.
{% set nothing = ("CAST(0 AS BIT(" ~ 64 * words ~ "))") | safe %}
WITH wanted AS (
    SELECT root, bit_or(set_bit({{ nothing }}, code, 1)) AS mask, array_agg(code) AS codes
    FROM {{ partners }}
    WHERE root NOT IN (SELECT root FROM {{ partners }} WHERE code >= {{ 64 * words }})
    GROUP BY root
),
held AS (
    SELECT base, items, weight, (
        SELECT bit_or(set_bit({{ nothing }}, code, 1))
        FROM (SELECT unnest(items) AS code) AS members
        WHERE code < {{ 64 * words }}
    ) AS mask
    FROM {{ baskets.relation }}
    WHERE size BETWEEN 3 AND {{ baskets.longest }}
    -- Keeps the planner from building the mask anew for each item.
    OFFSET 0
),
cut AS (
    SELECT w.root, h.mask & w.mask AS kept, h.weight
    FROM (SELECT base + unnest(items) AS root, mask, weight FROM held) AS h
    JOIN wanted AS w ON w.root = h.root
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
