"""Take a query's rows out of any engine, with their values intact.

DuckDB writes every file and builds Polars frames. Another engine's rows are streamed to it
through a scratch file, so that each format is defined once and none needs pyarrow.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import UUID

import duckdb

from sqlapriori.core.errors import optional_import
from sqlapriori.core.scratch import ScratchFolder
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Column, Engine, Row
from sqlapriori.engines.duckdb.engine import DuckDBEngine
from sqlapriori.engines.duckdb.files import DECIMAL_DIGITS
from sqlapriori.engines.duckdb.session import quote

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

_TYPE_OF_VALUE = {
    bool: "BOOLEAN",
    int: "BIGINT",
    float: "DOUBLE",
    date: "DATE",
    time: "TIME",
    UUID: "UUID",
    bytes: "BLOB",
    bytearray: "BLOB",
}
_TYPE_OF_KIND = {"integer": "BIGINT", "fraction": "DOUBLE", "boolean": "BOOLEAN"}


def to_pandas(engine: Engine, select: str) -> "pandas.DataFrame":
    optional_import("pandas", "to_pandas()")
    return engine.to_pandas(select)


def to_arrow(engine: Engine, select: str) -> "pyarrow.Table":
    return engine.to_arrow(select)


def to_polars(engine: Engine, select: str) -> "polars.DataFrame":
    optional_import("polars", "to_polars()")
    with locally(engine, select) as (local, rows):
        return local.files.to_polars(rows)


@contextmanager
def locally(engine: Engine, select: str) -> Iterator[tuple[Engine, str]]:
    """An engine that has files, and a query there for the same rows in the same order."""
    if engine.has.files:
        yield engine, select
        return
    columns = engine.columns(select)
    with ScratchFolder() as folder, duckdb.connect() as own, DuckDBEngine(own) as local:
        local.session.spill_into(folder)
        path = folder / "rows.jsonl"
        types = _stage(engine.stream(select), columns, path)
        fields = ", ".join(
            f"c{index}: 'TEXT{'[]' * (column.kind == 'list')}'"
            for index, column in enumerate(columns)
        )
        typed = ", ".join(
            f"CAST(c{index} AS {type_}) AS {quote(Name(column.name))}"
            for index, (column, type_) in enumerate(zip(columns, types, strict=True))
        )
        file = (
            f"read_json({quote(str(path))}, format = 'newline_delimited', columns = {{{fields}}})"
        )
        yield local, f"SELECT {typed} FROM {file}"


def _stage(rows: Iterable[Row], columns: Sequence[Column], path: Path) -> list[str]:
    """Write the rows as JSON Lines. Gives each column's DuckDB type, as its values show it."""
    fields = [f"c{index}" for index in range(len(columns))]
    types = [_TYPE_OF_KIND.get(column.kind, "TEXT") for column in columns]
    scales = [0] * len(columns)
    # One value tells a column's type, but a decimal's scale may differ from row to row.
    unsettled = set(range(len(columns)))
    encode = json.JSONEncoder(default=_spelled).encode
    with path.open("w", encoding="ascii") as file:
        for row in rows:
            file.write(encode(dict(zip(fields, row, strict=True))) + "\n")
            for index in tuple(unsettled):
                for value in row[index] if isinstance(row[index], list) else [row[index]]:
                    if isinstance(value, Decimal):
                        scales[index] = max(scales[index], len(f"{value:f}".partition(".")[2]))
                        types[index] = f"DECIMAL({DECIMAL_DIGITS}, {scales[index]})"
                    elif value is not None:
                        types[index] = _type_of(value)
                        unsettled.discard(index)
    return [
        type_ + "[]" * (column.kind == "list") for column, type_ in zip(columns, types, strict=True)
    ]


def _type_of(value: object) -> str:
    if isinstance(value, datetime):
        return "TIMESTAMPTZ" if value.tzinfo else "TIMESTAMP"
    return "TEXT" if getattr(value, "tzinfo", None) else _TYPE_OF_VALUE.get(type(value), "TEXT")


def _spelled(value: object) -> str:
    if isinstance(value, bytes | bytearray):
        return "".join(f"\\x{byte:02X}" for byte in value)
    return f"{value:f}" if isinstance(value, Decimal) else str(value)
