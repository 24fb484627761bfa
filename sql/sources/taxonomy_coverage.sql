-- In: the lines and their ancestors. Out: how many distinct items there are, and how many have none.
WITH items AS (
    SELECT DISTINCT item FROM {{ lines }} WHERE item IS NOT NULL
)
SELECT count(*), count(*) - count(known.item)
FROM items
LEFT JOIN (SELECT DISTINCT item FROM {{ ancestors }}) AS known ON known.item = CAST(items.item AS TEXT)
