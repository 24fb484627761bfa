-- In: the lines. Out: their distinct items.
SELECT DISTINCT item FROM {{ lines }} WHERE item IS NOT NULL
