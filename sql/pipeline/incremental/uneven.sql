-- In: the groups' totals. Out: how many have a basket whose lines differ in weight.
SELECT count(*) FROM {{ totals }} WHERE uneven > 0
