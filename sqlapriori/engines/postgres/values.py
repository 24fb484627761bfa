"""PostgreSQL's types as column kinds, Python values and Arrow arrays."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from psycopg.types import TypeInfo

from sqlapriori.core.errors import optional_import
from sqlapriori.engines.base import Column, ColumnKind, Row
from sqlapriori.engines.postgres.session import Session, quote

if TYPE_CHECKING:
    import pyarrow

_KIND_OF_TYPE: dict[str, ColumnKind] = {
    **dict.fromkeys(("smallint", "integer", "bigint"), "integer"),
    **dict.fromkeys(("real", "double precision", "numeric"), "fraction"),
}
_KIND_OF_CATEGORY: dict[str, ColumnKind] = {"A": "list", "B": "boolean", "D": "time", "S": "text"}
_ARROW_TYPES = {
    "smallint": "int16",
    "integer": "int32",
    "bigint": "int64",
    "real": "float32",
    "double precision": "float64",
    "boolean": "bool",
    "date": "date32",
    "bytea": "binary",
    "text": "string",
}
# Their scale or zone is in the values. Any other type, such as uuid or an enum, becomes text.
_INFERRED_BY_ARROW = ("numeric", "timestamp", "time without", "interval")


class Types:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._known: dict[int, tuple[str, ColumnKind]] = {}
        # The driver would give a list of enums, domains or citext as one piece of text.
        for name, element, array in session.run(
            "SELECT typname, CASE typtype WHEN 'd' THEN typbasetype ELSE oid END, typarray "
            "FROM pg_type WHERE typtype IN ('b', 'd', 'e') AND typarray <> 0 "
            "AND typnamespace <> 'pg_catalog'::regnamespace"
        ):
            TypeInfo(name, element, array).register(session.cursor)

    def columns(self, select: str) -> list[Column]:
        self._session.run(f"SELECT * FROM (\n{select}\n) AS described LIMIT 0")
        found = [(each.name, each.type_code) for each in self._session.cursor.description or ()]
        if new := list({oid for _, oid in found} - set(self._known)):
            for oid, name, category in self._session.run(
                "SELECT t.oid, format_type(coalesce(base.typarray, t.oid), NULL), t.typcategory "
                # The server describes a domain as its base type, but not a list of domains.
                "FROM pg_type AS t LEFT JOIN pg_type AS member ON member.typarray = t.oid "
                "LEFT JOIN pg_type AS base ON base.oid = member.typbasetype "
                f"WHERE t.oid IN ({quote(new)})"
            ):
                kind = _KIND_OF_TYPE.get(name) or _KIND_OF_CATEGORY.get(category, "other")
                self._known[oid] = name, kind
        return [Column(name, *self._known[oid]) for name, oid in found]


def with_whole_sums(row: Row) -> Row:
    """PostgreSQL adds up integers as `numeric`, where the other engines keep them integers."""
    return tuple(
        int(value) if isinstance(value, Decimal) and value.as_tuple().exponent == 0 else value
        for value in row
    )


def arrow_table(columns: Sequence[Column], rows: Sequence[Row]) -> "pyarrow.Table":
    arrow = optional_import("pyarrow", "Reading a result as a data frame")

    def array(index: int, column: Column) -> Any:
        values, member = [row[index] for row in rows], column.type.removesuffix("[]")
        if member.startswith(_INFERRED_BY_ARROW):
            return arrow.array(values)
        if member not in _ARROW_TYPES:
            values = list(map(_as_text, values))
        # Named, so that an empty table has the same types as a full one.
        type_ = arrow.type_for_alias(_ARROW_TYPES.get(member, "string"))
        return arrow.array(values, arrow.list_(type_) if column.kind == "list" else type_)

    arrays = [array(index, column) for index, column in enumerate(columns)]
    return arrow.table(arrays, names=[column.name for column in columns])


def _as_text(value: object) -> object:
    if isinstance(value, list):
        return list(map(_as_text, value))
    return None if value is None else str(value)
