-- In: the baskets. Out: their number, how many the run mined, and how many are in no group of its.
SELECT
    coalesce(sum(weight), 0),
    coalesce(sum(CASE WHEN was_mined THEN weight END), 0),
    coalesce(sum(CASE WHEN group_id IS NULL THEN weight END), 0)
FROM {{ baskets }}
