-- In: names of relations. Out: the other views that read them, each with one that it reads.
WITH named AS (
    SELECT to_regclass(unnest(ARRAY[{{ names }}])) AS relation
)
SELECT CAST(CAST(r.ev_class AS regclass) AS TEXT), min(CAST(CAST(d.refobjid AS regclass) AS TEXT))
FROM pg_depend AS d
JOIN pg_rewrite AS r ON d.classid = CAST('pg_rewrite' AS regclass) AND r.oid = d.objid
WHERE d.refclassid = CAST('pg_class' AS regclass)
    AND d.refobjid IN (SELECT relation FROM named)
    AND NOT EXISTS (SELECT 1 FROM named WHERE relation = r.ev_class)
GROUP BY 1
ORDER BY 1
