-- In: a range of projected rows as masks, and the roots' partners. Out: as `pack`.
-- Rather than set one bit at a time, this turns squares of 63 rows by 64 partners on their side.
{% from "mining/counters/packed/macros.sql" import copies, into_blocks %}
WITH copies AS (
    {{ copies(projected, digit_bits, places, span) }}
),
stacks AS (
    SELECT root, place, list(struct_pack({% for i in range(mask_words) %}m{{ i }}{% if not loop.last %}, {% endif %}{% endfor %})) AS stack
    FROM copies
    GROUP BY root, place
),
partners AS (
    SELECT
        id,
        root,
        code // 64 AS mask_word,
        CAST(7 - code % 8 AS UBIGINT) AS bit_shift,
        CAST(56 - code % 64 // 8 * 8 AS UBIGINT) AS byte_shift
    FROM {{ partners }}
),
columns AS (
    SELECT
        root,
        place,
        mask_word,
        CASE mask_word
{% for i in range(mask_words) %}
            WHEN {{ i }} THEN list_transform(stack, lambda mask: mask.m{{ i }})
{% endfor %}
        END AS stack
    FROM (
        SELECT root, place, stack, unnest(used) AS mask_word
        FROM stacks
        JOIN (SELECT root, list(DISTINCT mask_word) AS used FROM partners GROUP BY root) USING (root)
    )
),
squares AS (
    SELECT
        root,
        place,
        mask_word,
        start // 63 AS word,
{% for row in range(63) %}
        coalesce(stack[start + {{ row + 1 }}], 0) AS row_{{ row }},
{% endfor %}
    FROM (SELECT *, unnest(range(0, len(stack), 63)) AS start FROM columns)
),
-- Take one bit of every byte, and with it eight partners: each byte then tells of eight rows.
-- Multiplying is quicker here than shifting left.
bytes AS (
    SELECT
        root,
        place,
        mask_word,
        word,
        bit_shift,
{% for eight in range(63) | batch(8) %}
{% for row in eight %}
        {% if not loop.first %}| {% endif %}(((row_{{ row }} >> bit_shift) & {{ 0x0101010101010101 }}) * {{ 2 ** (row % 8) }}){% if loop.last %} AS rows_{{ row // 8 }},{% endif +%}
{% endfor %}
{% endfor %}
    FROM squares
    CROSS JOIN (SELECT CAST(range AS UBIGINT) AS bit_shift FROM range(8))
),
-- A partner's word is its byte of each.
words AS (
    SELECT
        p.id,
        b.place,
        b.word,
        CAST(
{% for i in range(8) %}
            {% if i %}| {% endif %}(((b.rows_{{ i }} >> p.byte_shift) & 255) * {{ 256 ** i }})
{% endfor %}
        AS BIGINT) AS bits
    FROM bytes AS b
    JOIN partners AS p USING (root, mask_word, bit_shift)
)
{{ into_blocks(words, digit_bits, part) }}
HAVING bit_or(bits) <> 0
-- Only DuckDB has masks, and there this sort always pays.
ORDER BY id
