-- In: a relation's name. Out: its columns in order, with their types as a definition spells them.
SELECT
    a.attname,
    format_type(a.atttypid, a.atttypmod)
        || CASE WHEN a.attcollation <> t.typcollation THEN ' COLLATE ' || CAST(a.attcollation AS regcollation) ELSE '' END
FROM pg_attribute AS a
JOIN pg_type AS t ON t.oid = a.atttypid
WHERE a.attrelid = to_regclass({{ name }}) AND a.attnum > 0 AND NOT a.attisdropped
ORDER BY a.attnum
