-- In: the gathered baskets, when nearly every item is frequent.
-- Out: the same baskets as they are: trimming them would cost more than it saves.
SELECT rowid, 0 AS base, items, size, weight FROM {{ gathered }} WHERE size > 1
