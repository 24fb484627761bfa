-- In: a range of projected rows, and the roots' partners.
-- Out: for each pair, the rows of its root that hold it, as blocks of {{ words }} words of 63 bits.
-- All bits of a block share one weight: a row's weight is written in base {{ 2 ** digit_bits }}, and the row gets
-- as many bits as each digit says, in a block of that digit's place value.
{% from "mining/counters/packed/macros.sql" import digits, into_blocks %}
WITH digits AS (
    {{ digits(projected, digit_bits, places, span) }}
),
-- Rows with one digit lie side by side, so numbering them places them. A running sum over the
-- rows would do the same at several times the cost.
starts AS (
    SELECT root, place, digit, sum(count(*) * digit) OVER (PARTITION BY root, place ORDER BY digit) - count(*) * digit AS start
    FROM digits
    GROUP BY root, place, digit
),
placed AS (
    SELECT d.root, d.kept, d.place, d.digit, CAST(s.start AS BIGINT) + d.digit * d.position AS stop
    FROM (
        SELECT *, row_number() OVER (PARTITION BY root, place, digit ORDER BY digit) AS position FROM digits
    ) AS d
    JOIN starts AS s ON s.root = d.root AND s.place = d.place AND s.digit = d.digit
),
-- A row's bits may run over the end of a word.
pieces AS (
    SELECT root, kept, place, word, greatest(stop - digit - 63 * word, 0) AS low, least(stop - 63 * word, 63) AS high
    FROM (
        SELECT *, unnest(generate_series((stop - digit) // 63, (stop - 1) // 63)) AS word FROM placed
    ) AS spread
),
by_code AS (
    SELECT root, code, place, word, bit_or(mask) AS bits
    FROM (
        SELECT root, place, word, mask, unnest(kept) AS code
        FROM (SELECT *, ((CAST(1 AS BIGINT) << (high - low)) - 1) << low AS mask FROM pieces) AS masks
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
