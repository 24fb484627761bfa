-- In: names of relations. Out: their comments, in the same order.
-- to_regclass looks past the transaction's snapshot, so a relation replaced since has no comment.
SELECT obj_description(to_regclass(name), 'pg_class')
FROM unnest(ARRAY[{{ names }}]) WITH ORDINALITY AS named (name, position)
ORDER BY position
