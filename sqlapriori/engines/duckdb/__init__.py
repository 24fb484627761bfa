"""Mine inside DuckDB, which also reads every file and data frame."""
