-- In: sorted baskets, and the items' counts. Out: each root's fields that reach the threshold, as (root, code, n).
-- A basket is one long decimal number, with a 1 in the field of each of its items. The sum of a root's
-- baskets then holds all its counts, at under a nanosecond a field, where a hashed pair takes over 100.
-- The {{ fields.exact }} commonest items have a field each, which gives their pair's count.
{% if fields.shared %}
-- The others share {{ fields.shared }}, and a pair is no more frequent than its field (Park, Chen and Yu, 1995).
{% set field %}least(code, {{ fields.exact }} + (code - {{ fields.exact }}) % {{ fields.shared }}){% endset %}
{% else %}
{% set field = "code" | safe %}
{% endif %}
{% set last_code %}CAST({{ fields.width - 1 }} AS {{ type }}){% endset %}
-- A field has the digits for all the lines of its items, so it never carries into the next.
WITH sizes AS (
    SELECT field, length(CAST(greatest(max(n), {{ min_count }}) AS TEXT)) AS digits
    FROM (
        SELECT {{ field }} AS field, sum(n) AS n FROM {{ items }} WHERE code < {{ fields.width }} GROUP BY group_id, 1
    ) AS in_groups
    GROUP BY field
),
fields AS (
    SELECT
        *,
        CAST(sum(digits) OVER (ORDER BY field) - digits + 1 AS INTEGER) AS start,
        CAST('1e' || sum(digits) OVER (ORDER BY field DESC) - digits AS NUMERIC) AS one,
        CAST(lpad('{{ min_count }}', digits, '0') AS BYTEA) AS threshold
    FROM sizes
),
-- To find a member, a stored array is read up to it. What array_append gives is indexed directly.
layout AS NOT MATERIALIZED (
    SELECT array_append(array_agg(one ORDER BY field), NULL) AS ones FROM fields OFFSET 0
),
numbers AS (
    SELECT b.*
    FROM layout
    CROSS JOIN LATERAL (
        SELECT base, items, weight, CAST('0' AS xid) AS unsortable, (
            SELECT CASE weight WHEN 1 THEN once ELSE weight * once END
            FROM (
                SELECT sum(ones[{{ field }} + 1]) AS once
                FROM (SELECT unnest(items[1:width_bucket({{ last_code }}, items)]) AS code) AS members
            ) AS added
        ) AS number
        FROM {{ baskets.relation }}
        WHERE size <= {{ baskets.longest }} AND items[1] < {{ fields.width }}
        -- Keeps the planner from building the number anew for each item.
        OFFSET 0
    ) AS b
),
sums AS (
    SELECT
        base,
        code,
        -- A root is not its own partner, and must not fill a field that it shares.
        sum(number){% if fields.shared %} - sum(weight) * (SELECT ones FROM layout)[{{ field }} + 1]{% endif %} AS total
    FROM (SELECT base, unnest(items[2:]) AS code, weight, number, unsortable FROM numbers) AS lines
    -- An xid can be hashed but not sorted, which keeps the planner from sorting a number for each line.
    GROUP BY base, code, unsortable
),
-- Bytes, because finding a place in text means reading up to it.
spelled AS (
    SELECT
        base,
        code,
        CAST(lpad(CAST(total AS TEXT), (SELECT CAST(sum(digits) AS INTEGER) FROM fields), '0') AS BYTEA) AS total
    FROM sums
    OFFSET 0
)
SELECT s.base + s.code AS root, heavy.*
FROM spelled AS s
CROSS JOIN LATERAL (
    SELECT field AS code, CAST(encode(substr(s.total, start, digits), 'escape') AS NUMERIC) AS n
    FROM fields
    WHERE field < s.code AND substr(s.total, start, digits) >= threshold
    OFFSET 0
) AS heavy
