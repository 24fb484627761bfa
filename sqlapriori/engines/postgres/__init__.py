"""Mine inside PostgreSQL 14 or later, as an ordinary role."""

from sqlapriori.core.errors import optional_import

optional_import("psycopg", "PostgreSQL", "postgres")

from sqlapriori.engines.postgres.database import PostgresDatabase  # noqa: E402

__all__ = ["PostgresDatabase"]
