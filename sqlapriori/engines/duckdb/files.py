"""Hand Python's data frames to DuckDB, and take files and frames from it."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from sqlapriori.core.templates import Name
from sqlapriori.engines.base import NO_HINTS, Column
from sqlapriori.engines.capabilities import Files
from sqlapriori.engines.duckdb.errors import explained
from sqlapriori.engines.duckdb.session import Session, quote

if TYPE_CHECKING:
    import polars

# Arrow and Parquet have no such types, or none that Polars reads.
_HUGE = ("HUGEINT", "UHUGEINT", "BIGNUM")
_ONLY_AS_TEXT = ("BIT", "INTERVAL", "TIME WITH TIME ZONE")
DECIMAL_DIGITS = 38


class _Stream:
    """Shows DuckDB only an object's Arrow stream, which it reads without pyarrow."""

    def __init__(self, source: Any) -> None:
        self._source = source

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._source.__arrow_c_stream__(requested_schema)


class DuckDBFiles(Files):
    def __init__(self, session: Session, columns: Callable[[str], list[Column]]) -> None:
        self._session = session
        self._connection = session.connection
        self._columns = columns

    def register(self, frame: Any) -> tuple[Name, bool]:
        name, connection = f"frame_{secrets.token_hex(4)}", self._connection
        packages = {kind.__module__.partition(".")[0] for kind in type(frame).__mro__}
        with explained():
            if isinstance(frame, duckdb.DuckDBPyRelation):
                once = True
                try:
                    connection.register(name, frame)
                except duckdb.InvalidInputException:
                    # It belongs to another connection, which streams it to this one.
                    connection.register(name, frame.__arrow_c_stream__())
            elif packages & {"pandas", "pyarrow"}:
                once = hasattr(frame, "read_next_batch") or hasattr(frame, "scan_batches")
                connection.register(name, frame)
            else:
                once = "polars" not in packages
                connection.register(name, frame.__arrow_c_stream__() if once else _Stream(frame))
        self._session.on_close.callback(self._unregister, name)
        return Name(name), once

    def _unregister(self, name: str) -> None:
        # In an aborted transaction nothing runs, and the caller's rollback drops the view.
        with suppress(duckdb.Error):
            self._connection.unregister(name)

    def binds(self, select: str) -> bool:
        try:
            with self._connection.cursor() as aside:
                aside.execute(f"DESCRIBE {select}")
        except duckdb.Error:
            return False
        return True

    def survives_errors(self) -> bool:
        return not self._session.in_transaction()

    def columnar(self, select: str) -> str:
        def kept(column: Column) -> str:
            name = quote(Name(column.name))
            scalar = column.type.removesuffix("[]")
            brackets = column.type.removeprefix(scalar)
            text = f"CAST({name} AS TEXT{brackets})"
            if scalar in _HUGE:
                decimal = f"TRY_CAST({text} AS DECIMAL({DECIMAL_DIGITS}, 0){brackets})"
                too_large = f"CAST({decimal} AS TEXT{brackets}) IS DISTINCT FROM {text}"
                found = self._session.fetch(f"SELECT 1 FROM ({select}\n) WHERE {too_large} LIMIT 1")
                return f"{text if found else decimal} AS {name}"
            return f"{text} AS {name}" if scalar in _ONLY_AS_TEXT else name

        return f"SELECT {', '.join(map(kept, self._columns(select)))} FROM ({select}\n)"

    def write(self, select: str, path: Path, options: str) -> int:
        statement = f"COPY (\n{select}\n) TO {quote(str(path))} ({options})"
        return int(self._session.hinted(statement, NO_HINTS)[0][0])

    def to_polars(self, select: str) -> "polars.DataFrame":
        import polars

        with explained():
            return polars.DataFrame(self._connection.sql(self.columnar(select)))
