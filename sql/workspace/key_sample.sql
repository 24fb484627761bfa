-- In: the lines. Out: the basket keys of a random share of them.
SELECT *
FROM (SELECT {{ numbered("basket", lines.keys) }} FROM {{ lines.relation }} TABLESAMPLE SYSTEM ({{ percent }} PERCENT))
-- That picks runs of rows without reading the others. A few rows of each will do.
WHERE random() < 0.01
