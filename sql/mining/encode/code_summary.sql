-- In: the coded items. Out: the lines in all, those of the commonest items, and the items to mine.
SELECT
    coalesce(sum(lines), 0),
    coalesce(sum(lines) FILTER (WHERE code < {{ head }}), 0),
    count(*) FILTER (WHERE eligible)
FROM {{ items }}
