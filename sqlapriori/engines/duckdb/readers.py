"""Hand Python's data frames to DuckDB."""

import secrets
from contextlib import suppress
from typing import Any

import duckdb

from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Engine
from sqlapriori.engines.duckdb.engine import DuckDBEngine
from sqlapriori.engines.duckdb.errors import explained


class _Stream:
    """Shows DuckDB only an object's Arrow stream, which it reads without pyarrow."""

    def __init__(self, source: Any) -> None:
        self._source = source

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._source.__arrow_c_stream__(requested_schema)


def register(engine: DuckDBEngine, frame: Any) -> tuple[Name, bool]:
    """A name for the frame until the engine closes, and whether it can be read only once."""
    name = f"frame_{secrets.token_hex(4)}"
    connection = engine.connection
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
    engine.on_close.callback(_unregister, connection, name)
    return Name(name), once


def _unregister(connection: duckdb.DuckDBPyConnection, name: str) -> None:
    # In an aborted transaction nothing runs, and the caller's rollback drops the view.
    with suppress(duckdb.Error):
        connection.unregister(name)


def keep_order(engine: Engine) -> None:
    """Store rows in the order read, even on a connection whose owner has turned that off."""
    if isinstance(engine, DuckDBEngine):
        engine.set_until_closed("preserve_insertion_order", True)


def binds(engine: Engine, select: str) -> bool:
    """Whether DuckDB accepts a query. Asked aside, since a refusal aborts a transaction."""
    assert isinstance(engine, DuckDBEngine)
    try:
        with engine.connection.cursor() as aside:
            aside.execute(f"DESCRIBE {select}")
    except duckdb.Error:
        return False
    return True
