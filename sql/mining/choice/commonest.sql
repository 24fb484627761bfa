-- In: the items. Out: the counts of one group's commonest, descending.
SELECT n FROM {{ items }} WHERE group_id = {{ group }} AND eligible AND n > 0 ORDER BY n DESC LIMIT {{ limit }}
