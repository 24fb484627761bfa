-- Out: a row for anything that has been put into the current database.
SELECT database_name
FROM (
    SELECT database_name, internal FROM duckdb_tables()
    UNION ALL SELECT database_name, internal FROM duckdb_views()
    UNION ALL SELECT database_name, internal FROM duckdb_functions()
    UNION ALL SELECT database_name, internal FROM duckdb_types()
    UNION ALL SELECT database_name, schema_name = 'main' FROM duckdb_schemas()
    UNION ALL SELECT database_name, FALSE FROM duckdb_sequences()
)
WHERE database_name = current_database() AND NOT internal
LIMIT 1
