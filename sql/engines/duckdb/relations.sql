-- Out: the tables, views and macros of a database, a schema or a name.
SELECT
    database_name,
    schema_name,
    name,
    kind,
    comment,
    -- An attached SQLite, PostgreSQL or other database is read outside DuckDB's transaction.
    database_name IN (SELECT database_name FROM duckdb_databases() WHERE type <> 'duckdb') AS is_foreign
FROM (
    SELECT database_name, schema_name, table_name AS name, 'table' AS kind, comment
    FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, 'view', comment
    FROM duckdb_views()
    WHERE NOT internal
{% if macros %}
    UNION ALL
    SELECT database_name, schema_name, function_name, 'macro', comment
    FROM duckdb_functions()
    WHERE NOT internal
{% endif %}
)
WHERE TRUE
{% if catalog %}
    -- A temporary table hides a stored one of the same name.
    AND database_name IN ({{ catalog }}, 'temp')
{% endif %}
{% if schema %}
    AND schema_name = {{ schema }}
{% endif %}
{% if name %}
    AND lower(name) = lower({{ name }})
{% endif %}
ORDER BY schema_name, name
