-- In: names of relations. Out: the other views and functions that read them, each with the
-- position of one that it reads.
WITH named AS (
    SELECT to_regclass(name) AS relation, position
    FROM unnest(ARRAY[{{ names }}]) WITH ORDINALITY AS named (name, position)
)
SELECT DISTINCT
    coalesce(CAST(CAST(r.ev_class AS regclass) AS TEXT), CAST(CAST(d.objid AS regprocedure) AS TEXT)),
    named.position
FROM named
JOIN pg_depend AS d ON d.refclassid = CAST('pg_class' AS regclass) AND d.refobjid = named.relation
LEFT JOIN pg_rewrite AS r ON d.classid = CAST('pg_rewrite' AS regclass) AND r.oid = d.objid
WHERE d.classid IN (CAST('pg_rewrite' AS regclass), CAST('pg_proc' AS regclass))
    AND NOT EXISTS (SELECT 1 FROM named WHERE relation = r.ev_class)
ORDER BY 1, 2
