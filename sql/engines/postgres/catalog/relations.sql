-- Out: the relation that a name stands for, or all of a schema, or all that this role can read.
{% from "catalog/macros.sql" import comment %}
SELECT
    n.nspname,
    c.relname,
    -- Like a view, a foreign table may be slow to read, or differ the second time.
    CASE WHEN c.relkind IN ('v', 'f') THEN 'view' ELSE 'table' END,
    {{ comment() }}
FROM pg_class AS c
JOIN pg_namespace AS n ON n.oid = c.relnamespace
{% if schema %}
-- Indexes and sequences too: their names are taken.
WHERE n.nspname = {{ schema }}
{% else %}
WHERE c.relkind IN ('r', 'p', 'm', 'v', 'f')
{% if name %}
    AND c.oid = to_regclass({{ name }})
{% else %}
    AND n.nspname !~ '^(pg_|information_schema$)'
    AND has_schema_privilege(n.oid, 'USAGE')
    AND has_any_column_privilege(c.oid, 'SELECT')
{% endif %}
{% endif %}
ORDER BY 1, 2
