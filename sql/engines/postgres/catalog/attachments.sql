-- In: a relation's name. Out: the statements that give a new relation of that name this one's
-- owner, options, grants, comments and indexes.
WITH relation AS (
    SELECT *, CASE relkind WHEN 'v' THEN 'VIEW ' ELSE 'TABLE ' END || CAST(oid AS regclass) AS head
    FROM pg_class
    WHERE oid = to_regclass({{ name }})
),
fields AS (
    SELECT a.* FROM pg_attribute AS a JOIN relation AS c ON a.attrelid = c.oid WHERE NOT a.attisdropped
),
grants AS (
    SELECT '' AS field, (aclexplode(coalesce(relacl, acldefault('r', relowner)))).* FROM relation
    UNION ALL
    SELECT format('(%I)', attname), (aclexplode(attacl)).* FROM fields
),
-- ALTER DEFAULT PRIVILEGES grants to these anew, though it may have been revoked since.
favoured AS (
    SELECT (aclexplode(defaclacl)).grantee FROM pg_default_acl WHERE defaclobjtype = 'r'
),
roles AS (
    SELECT oid, quote_ident(rolname) AS name FROM pg_roles UNION ALL SELECT 0, 'PUBLIC'
)
SELECT statement
FROM relation AS c, LATERAL (
    SELECT 1, format('ALTER %s OWNER TO %s', c.head, CAST(c.relowner AS regrole))
    UNION ALL
    SELECT 2, format('ALTER %s SET (%s)', c.head, unnest(c.reloptions))
    UNION ALL
    SELECT 3, format('REVOKE ALL ON %s FROM %s', CAST(c.oid AS regclass), name)
    FROM roles
    WHERE oid IN (SELECT grantee FROM favoured) AND oid <> c.relowner
    UNION ALL
    SELECT 4, format(
        'GRANT %s %s ON %s TO %s %s', privilege_type, field, CAST(c.oid AS regclass), name,
        CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END
    )
    FROM grants
    JOIN roles ON roles.oid = grantee
    WHERE grantee <> c.relowner
    UNION ALL
    SELECT 5, format('COMMENT ON %s IS %L', c.head, obj_description(c.oid, 'pg_class'))
    UNION ALL
    SELECT 6, format('COMMENT ON COLUMN %s.%I IS %L', CAST(c.oid AS regclass), attname, comment)
    FROM fields, col_description(attrelid, attnum) AS comment
    WHERE comment IS NOT NULL
    UNION ALL
    SELECT 7, pg_get_indexdef(indexrelid) FROM pg_index WHERE indrelid = c.oid
) AS statements (turn, statement)
ORDER BY turn
