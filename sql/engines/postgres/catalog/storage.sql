-- In: a relation's name. Out: its options, and whether logical replication would refuse a DELETE,
-- as it does on a table with no key.
SELECT
    array_to_string(c.reloptions, ', '),
    c.relreplident <> 'f' AND EXISTS (
        SELECT 1
        FROM pg_publication AS p, pg_get_publication_tables(p.pubname) AS published
        WHERE p.pubdelete AND published.relid = c.oid
    )
FROM pg_class AS c
WHERE c.oid = to_regclass({{ name }})
