-- In: the codes. Out, of the kept items: the most that a group has, their lines, and those of the commonest.
SELECT
    coalesce(max(CAST(code AS INTEGER)) + 1, 0),
    coalesce(sum(lines), 0),
    coalesce(sum(lines) FILTER (WHERE code < {{ head }}), 0)
FROM {{ codes }}
WHERE kept
