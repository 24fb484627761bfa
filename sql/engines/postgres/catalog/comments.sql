-- In: names of relations. Out: their comments, in the same order.
-- to_regclass looks past the transaction's snapshot, so a relation replaced since has no comment.
{% from "catalog/macros.sql" import comment %}
SELECT {{ comment() }}
FROM unnest(ARRAY[{{ names }}]) WITH ORDINALITY AS named (name, position)
LEFT JOIN pg_class AS c ON c.oid = to_regclass(name)
ORDER BY position
