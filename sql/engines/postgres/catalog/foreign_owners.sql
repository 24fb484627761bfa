-- In: names of relations. Out: those that belong to another role, with their owners.
SELECT CAST(oid AS regclass), pg_get_userbyid(relowner)
FROM pg_class
WHERE oid IN (SELECT to_regclass(unnest(ARRAY[{{ names }}]))) AND NOT pg_has_role(relowner, 'USAGE')
ORDER BY relname DESC
