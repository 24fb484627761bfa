"""Choose an engine for what the user gave as `db`. Only this package imports a driver."""

import os
import re
from pathlib import Path

from sqlapriori.core.errors import UsageError
from sqlapriori.engines.base import Database
from sqlapriori.engines.duckdb.database import DuckDBDatabase
from sqlapriori.engines.wrappers import SqlAlchemyDatabase, from_package, unwrapped

ENVIRONMENT_VARIABLE = "SQLAPRIORI_DB"
# Also a mistyped URL or a libpq string: taken for a file name, its password would be printed.
_POSTGRES_URL = re.compile(
    r"\s*(postgres(ql)?:|(host|hostaddr|port|dbname|user|password|service|sslmode)\s*=)",
    re.IGNORECASE,
)
_SPARK_MASTER = re.compile(r"(sc|spark|k8s)://|(local(-cluster)?(\[.*\])?|yarn)$")


def default_db() -> str:
    """`$SQLAPRIORI_DB`, else the only DuckDB file in the working folder."""
    if named := os.environ.get(ENVIRONMENT_VARIABLE):
        return named
    files = sorted(path.name for path in Path.cwd().glob("*.duckdb") if path.is_file())
    if len(files) == 1:
        return files[0]
    found = f"several ({', '.join(files)})" if files else "no *.duckdb file"
    raise UsageError(
        f"Which database? The working folder has {found}. Give --db, or set {ENVIRONMENT_VARIABLE}."
    )


def database(db: object, output_db: object = None, *, create: bool = False) -> Database:
    """The database behind a path, a URL, an open connection or a wrapper of one.

    With `create`, a DuckDB file that does not exist yet is made by the first write.
    """
    if isinstance(db, Database):
        return db
    if from_package(db, "sqlalchemy"):
        return SqlAlchemyDatabase(db, output_db, database)
    db = default_db() if db is None else unwrapped(db)
    if _is(db, "psycopg", _POSTGRES_URL) or from_package(db, "psycopg2"):
        from sqlapriori.engines.postgres import PostgresDatabase

        server: Database = PostgresDatabase(db)
    elif _is(db, "pyspark", _SPARK_MASTER):
        from sqlapriori.engines.spark import SparkDatabase

        server = SparkDatabase(db)
    else:
        return DuckDBDatabase.of(db, output_db, create=create)
    if output_db is not None:
        raise UsageError(
            "--output-db is for DuckDB. Here, choose a schema with --into SCHEMA.NAME."
        )
    return server


def temporary_database(parent: str | None = None) -> Database:
    """A database in a scratch folder, which reads files and data frames."""
    return DuckDBDatabase.temporary(parent)


def database_of(data: object) -> Database | None:
    """The database that a data frame lives in, if it is an engine's own: Spark's."""
    session = getattr(data, "sparkSession", None) if from_package(data, "pyspark") else None
    return database(session) if session else None


def _is(db: object, package: str, address: re.Pattern[str]) -> bool:
    return bool(address.match(db)) if isinstance(db, str) else from_package(db, package)
