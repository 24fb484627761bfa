-- In: the tally. Out: the lines in all, and the items to mine.
SELECT coalesce(sum(lines), 0), count(*) FILTER (WHERE eligible) FROM {{ items }}
