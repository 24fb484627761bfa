-- In: the lines of a one-hot source. Out: a complaint that was listed in place of an item, if any.
SELECT min(item) FROM {{ lines }} WHERE item LIKE 'column % holds %'
