-- In: the coded baskets. Out: the different ones, numbered from 1. Equal baskets get equal advice,
-- and where rules are dense, few baskets differ.
SELECT CAST(row_number() OVER () AS INTEGER) AS kind, group_id, codes
FROM (SELECT DISTINCT group_id, codes FROM {{ baskets }}) AS different
