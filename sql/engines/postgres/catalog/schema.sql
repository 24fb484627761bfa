-- Out: the schema of that name, or else the current one, and whether this role may create tables in it.
SELECT nspname, has_schema_privilege(oid, 'USAGE') AND has_schema_privilege(oid, 'CREATE')
FROM pg_namespace
WHERE nspname = {% if schema %}{{ schema }}{% else %}current_schema(){% endif %} AND nspname !~ '^pg_'
