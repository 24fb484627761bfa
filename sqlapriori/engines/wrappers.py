"""Connections and tables of other libraries, known by name so that none need be installed."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from sqlapriori.core.errors import EngineError, UsageError, optional_import
from sqlapriori.engines.base import Database, Engine, Resources

_IBIS_BACKENDS = ("duckdb", "postgres", "pyspark")


def from_package(value: object, package: str) -> bool:
    return any(kind.__module__.partition(".")[0] == package for kind in type(value).__mro__)


def unwrapped(db: Any) -> object:
    """The driver's own connection inside dbt-duckdb's wrappers or an Ibis backend, else `db`."""
    if from_package(db, "dbt"):
        return _forwarded_to(db if hasattr(db, "commit") else db.cursor())
    if not from_package(db, "ibis"):
        return db
    if not hasattr(db, "raw_sql") or db.name not in _IBIS_BACKENDS:
        raise UsageError(f"db takes an Ibis backend for one of {', '.join(_IBIS_BACKENDS)}.")
    return db.raw_sql("SELECT 1").sparkSession if db.name == "pyspark" else db.con


def _forwarded_to(wrapper: Any) -> object:
    """These wrappers hand out their connection's own methods."""
    return wrapper.commit.__self__


def ibis_source(data: Any, db: object) -> tuple[object, dict[str, Any]] | None:
    """For an Ibis table that can be mined where it lives: its backend, and `table` or `query`."""
    if not from_package(data, "ibis") or not hasattr(data, "columns"):
        return None
    from ibis.common.exceptions import IbisError
    from sqlglot import exp

    try:
        backend = data.get_backend()
    except IbisError as error:
        raise UsageError(f"The Ibis table cannot be read: {error}") from error
    if backend.name not in _IBIS_BACKENDS:
        return None
    if db is not None and unwrapped(db) is not unwrapped(backend):
        return None
    stored = data.op()
    # Ibis names the files that it reads at random, which would make a poor prefix.
    if type(stored).__name__ == "DatabaseTable" and not stored.name.startswith("ibis_"):
        place = stored.namespace
        name = exp.table_(stored.name, place.database, place.catalog, quoted=True)
        return backend, {"table": name.sql(backend.dialect)}
    # Running it has the backend register the frames and functions that the query names.
    backend.to_pyarrow(data.limit(0))
    return backend, {"query": str(backend.compile(data))}


class SqlAlchemyDatabase(Database):
    """Holds a pool's connection only while it works, as a result may outlive any one of them."""

    def __init__(
        self, bind: Any, output_db: object, database_of: Callable[[object, object], Database]
    ) -> None:
        name = getattr(getattr(bind, "dialect", None), "name", None)
        if name not in ("duckdb", "postgresql") or bind.dialect.is_async:
            raise UsageError(
                "db takes an SQLAlchemy Engine or Connection for DuckDB or PostgreSQL, and not an "
                "asynchronous one."
            )
        self._bind, self._output_db, self._database_of = bind, output_db, database_of
        with self._borrowed() as place:
            self.has = place.has

    def __str__(self) -> str:
        return f"the SQLAlchemy connection to {self._bind.dialect.name}"

    @property
    def results(self) -> Database:
        return self if self._output_db is None else self._database_of(self._output_db, None)

    @property
    def sources(self) -> Database:
        return SqlAlchemyDatabase(self._bind, None, self._database_of)

    @contextmanager
    def connect(
        self, *, write: bool = False, resources: Resources | None = None
    ) -> Iterator[Engine]:
        with self._borrowed() as place, place.connect(write=write, resources=resources) as engine:
            yield engine

    @contextmanager
    def _borrowed(self) -> Iterator[Database]:
        from sqlalchemy.exc import DBAPIError

        with ExitStack() as stack:
            connection = self._bind
            if getattr(connection, "closed", True):
                try:
                    connection = stack.enter_context(connection.engine.connect())
                except DBAPIError as error:
                    reason = str(error.orig).partition("\n")[0]
                    raise EngineError(f"SQLAlchemy cannot connect: {reason}") from None
            driver = connection.connection.driver_connection
            if connection.dialect.name == "duckdb":
                driver = _forwarded_to(driver)
            elif from_package(driver, "psycopg2"):
                driver = _same_login(driver)
            yield self._database_of(driver, self._output_db)


def _same_login(psycopg2: Any) -> str:
    """An address at which psycopg 3 gets the role and the schemas of a psycopg2 connection."""
    conninfo = optional_import("psycopg.conninfo", "PostgreSQL", "postgres")
    if psycopg2.info.transaction_status:
        raise UsageError(
            "A transaction on psycopg2 cannot be joined. Commit first, or make the SQLAlchemy "
            "engine with postgresql+psycopg://."
        )
    with psycopg2, psycopg2.cursor() as cursor:
        cursor.execute("SELECT current_setting('search_path'), current_setting('role')")
        path, role = (re.sub(r"[\\ ]", r"\\\g<0>", value) for value in cursor.fetchone())
    options = f"{psycopg2.info.options} -c search_path={path} -c role={role}"
    login = conninfo.make_conninfo(psycopg2.dsn, password=psycopg2.info.password, options=options)
    # libpq takes the last of a repeated keyword. This one makes it known as an address.
    return f"dbname='' {login}"
