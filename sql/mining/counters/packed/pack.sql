-- In: a range of projected rows, and the roots' partners.
-- Out: for each pair, the rows of its root that hold it, as blocks of {{ words }} words of 63 bits.
-- All bits of a block share one weight: a row's weight is written in base {{ 2 ** digit_bits }}, and the row gets
-- as many bits as each digit says, in a block of that digit's place value.
{% from "mining/counters/packed/macros.sql" import copies, into_blocks %}
WITH copies AS (
    {{ copies(projected, digit_bits, places, span) }}
),
numbered AS (
    SELECT root, kept, place, row_number() OVER (PARTITION BY root, place ORDER BY place) - 1 AS position
    FROM copies
),
by_code AS (
    SELECT root, code, place, word, bit_or(mask) AS bits
    FROM (
        SELECT root, place, word, mask, unnest(kept) AS code
        FROM (SELECT *, position // 63 AS word, CAST(1 AS BIGINT) << (position % 63) AS mask FROM numbered) AS masks
    ) AS marks
    GROUP BY root, code, place, word
),
words AS (
    SELECT p.id, w.place, w.word, w.bits
    FROM by_code AS w
    JOIN {{ partners }} AS p ON p.root = w.root AND p.code = w.code
)
{{ into_blocks(words, digit_bits, part) }}
{% if ordered %}
ORDER BY id
{% endif %}
