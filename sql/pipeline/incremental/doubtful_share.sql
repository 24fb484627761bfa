-- In: all items, and those in doubt. Out: how many lines each have.
SELECT (SELECT coalesce(sum(lines), 0) FROM {{ items }}), (SELECT coalesce(sum(lines), 0) FROM {{ some }})
