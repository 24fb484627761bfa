-- In: a view's database, schema and name. Out: the statement that made it.
SELECT sql FROM duckdb_views() WHERE [database_name, schema_name, view_name] = [{{ place }}]
