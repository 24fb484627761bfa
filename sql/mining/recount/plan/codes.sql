-- In: the itemsets and the tally. Out: a code for each of their items that has lines: 1 for the rarest, 2 ...
SELECT t.*, CAST(row_number() OVER (ORDER BY t.group_id, t.lines, t.item) AS INTEGER) AS code
FROM {{ tally }} AS t
JOIN (
    SELECT DISTINCT group_id, item FROM (SELECT group_id, unnest(items) AS item FROM {{ itemsets }}) AS members
) AS used ON used.group_id = t.group_id AND used.item = t.item
