-- Out: the user's macros, each with its parameters and its body as a query.
SELECT
    lower(function_name),
    parameters,
    CASE WHEN function_type = 'macro' THEN 'SELECT ' ELSE '' END || macro_definition
FROM duckdb_functions()
WHERE NOT internal AND macro_definition IS NOT NULL
