"""Run statements on a DuckDB connection."""

import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from typing import TYPE_CHECKING, Any, Self

import duckdb

from sqlapriori.core.errors import EngineError, UsageError, optional_import
from sqlapriori.core.templates import DUCKDB, Name
from sqlapriori.engines.base import (
    NO_HINTS,
    Column,
    ColumnKind,
    Definition,
    Engine,
    Hints,
    Reads,
    Relation,
    Row,
)
from sqlapriori.engines.capabilities import Capabilities
from sqlapriori.engines.duckdb.catalog import Catalog
from sqlapriori.engines.duckdb.errors import explained
from sqlapriori.engines.duckdb.files import DuckDBFiles
from sqlapriori.engines.duckdb.publish import publish
from sqlapriori.engines.duckdb.reads import Tracer
from sqlapriori.engines.duckdb.session import Session, quote

if TYPE_CHECKING:
    import pandas
    import pyarrow


_KINDS: dict[ColumnKind, str] = {
    "integer": "tinyint smallint integer bigint hugeint utinyint usmallint uinteger ubigint "
    "uhugeint",
    "fraction": "float double decimal",
    "text": "varchar",
    "boolean": "boolean",
    "time": "date time timestamp timestamp_s timestamp_ms timestamp_ns",
    "list": "list array",
}
_KIND_OF: dict[str, ColumnKind] = {
    type_id: kind for kind, type_ids in _KINDS.items() for type_id in type_ids.split()
}
_KIND_OF["timestamp with time zone"] = "time"
# DuckDB 1 cannot read a UUID as a number, and its planner function takes other options.
_FROM_VERSION_2 = not duckdb.__version__.startswith("1.")
# DuckDB's way to NumPy rounds decimals and huge integers, drops time zones, and gives an enum's
# codes for its values. These types it keeps.
_SAFE_IN_NUMPY = re.compile(
    r"(VARCHAR|BOOLEAN|U?(TINYINT|SMALLINT|INTEGER|BIGINT)|FLOAT|DOUBLE|TIMESTAMP_NS)(\[\])?"
)


def _as_list(items: Any) -> list[Any]:
    # On an array of times, tolist() would give nanosecond counts or lose the type.
    return list(items if items.dtype.kind in "mM" else items.tolist())


class DuckDBEngine(Engine):
    """Scratch tables are temporary ones: private, allowed on a read-only file, gone on a crash."""

    dialect = DUCKDB
    has = Capabilities(
        memory_budget=True,
        perfect_hashing=True,
        fast_sorts=True,
        masks=_FROM_VERSION_2,
        macros=True,
        roaming_macros=_FROM_VERSION_2,
        snapshots=True,
        files=True,
    )

    def __init__(self, connection: duckdb.DuckDBPyConnection, *, lent: bool = False) -> None:
        super().__init__()
        self.session = Session(connection, self.script)
        self.catalog = Catalog(self.session, self.parse_name)
        self._lent = lent
        self._run = secrets.token_hex(3)
        self._made = 0
        self._scratch: dict[Name, str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        # A connection of our own takes them along as it closes; only a replay needs to be told.
        drop = self.session.execute if self._lent else self.script.append
        # In an aborted transaction nothing runs, and the caller's rollback drops them.
        with self.session.on_close, suppress(EngineError):
            for name, keyword in reversed(self._scratch.items()):
                drop(f"DROP {keyword} IF EXISTS temp.{quote(name)}")

    def rows(self, select: str, hints: Hints = NO_HINTS) -> list[Row]:
        return self.session.hinted(select, hints)

    def stream(self, select: str) -> Iterator[Row]:
        # The caller's next statement on a lent connection would end the stream without a word.
        if self._lent and (self._scratch or self.session.in_transaction()):
            yield from self.session.fetch(select)
            return
        with explained(), ExitStack() as stack:
            connection = self.session.connection
            if self._lent:
                connection = stack.enter_context(connection.cursor())
                connection.execute(f"USE {quote(Name(self.catalog.current, self.catalog.schema))}")
            answer = connection.execute(select)
            while batch := answer.fetchmany(10_000):
                yield from batch

    def to_arrow(self, select: str) -> "pyarrow.Table":
        optional_import("pyarrow", "Reading a result as a data frame")
        with explained():
            return self.session.connection.sql(self.files.columnar(select)).to_arrow_table()

    def to_pandas(self, select: str) -> "pandas.DataFrame":
        columns = self.columns(select)
        if not all(_SAFE_IN_NUMPY.fullmatch(column.type) for column in columns):
            return super().to_pandas(select)
        with explained():
            frame = self.session.connection.execute(select).df()
        for name in (column.name for column in columns if column.kind == "list"):
            frame[name] = frame[name].map(_as_list).astype(object)
        return frame

    def columns(self, select: str) -> list[Column]:
        with explained():
            answer = self.session.connection.execute(f"SELECT * FROM (\n{select}\n) LIMIT 0")
            described = answer.description
            answer.fetchall()
        return [
            Column(name, str(type_), _KIND_OF.get(type_.id, "other"))
            for name, type_, *_ in described
        ]

    def check_select(self, select: str) -> None:
        with explained():
            kinds = [
                statement.type for statement in self.session.connection.extract_statements(select)
            ]
        if kinds != [duckdb.StatementType.SELECT]:
            raise UsageError("--query must be one SELECT, and --where one condition.")

    def reads_as(self, text: str, type: str) -> bool:
        return bool(
            self.session.fetch(f"SELECT TRY_CAST({quote(text)} AS {type}) IS NOT NULL")[0][0]
        )

    def reads(self, select: str) -> Reads:
        return Tracer(self.session, self.catalog, self._scratch).reads(select)

    def _create(self, keyword: str, stem: str, select: str, hints: Hints) -> tuple[Name, list[Row]]:
        self._made += 1
        name = Name(f"{stem}_{self._run}_{self._made}")
        self._scratch[name] = keyword
        return name, self.session.hinted(f"CREATE TEMP {keyword} {quote(name)} AS\n{select}", hints)

    def create_scratch(self, stem: str, select: str, hints: Hints = NO_HINTS) -> tuple[Name, int]:
        name, answer = self._create("TABLE", stem, select, hints)
        return name, answer[0][0]

    def create_scratch_view(self, stem: str, select: str) -> Name:
        return self._create("VIEW", stem, select, NO_HINTS)[0]

    def append(self, scratch: Name, select: str, hints: Hints = NO_HINTS) -> int:
        return int(self.session.hinted(f"INSERT INTO {quote(scratch)}\n{select}", hints)[0][0])

    def drop_scratch(self, scratch: Name) -> None:
        self.session.execute(f"DROP {self._scratch[scratch]} {quote(scratch)}")
        del self._scratch[scratch]

    def relations(self, schema: Name | None, *, macros: bool = False) -> list[Relation]:
        return self.catalog.relations(schema, macros=macros)

    def find_source(self, name: Name) -> Relation | None:
        return self.catalog.find_source(name)

    def source_names(self) -> list[str]:
        own = {name.last for name in self._scratch}
        return [name for name in self.catalog.source_names() if name.split(".")[-1] not in own]

    def place_result(self, name: Name) -> Name:
        return self.catalog.place_result(name)

    def publish(self, old: Sequence[Relation], new: Sequence[Definition]) -> None:
        publish(self.session, self.catalog, old, new)

    def lasting_name(self, name: Name) -> Name:
        # The lender may USE another database before the next read.
        return Name(*(self.catalog.current, *name.parts)[-3:]) if self._lent else name

    def name_in_view(self, name: Name) -> Name:
        # A view looks in its own schema first, under whatever name its file is attached.
        return Name(name.last)

    def snapshot(self) -> AbstractContextManager[None]:
        # Alone with the file nothing can change it, and outside a transaction DROP frees memory.
        return self.session.transaction() if self.session.is_shared() else nullcontext()

    @property
    def files(self) -> DuckDBFiles:
        return DuckDBFiles(self.session, self.columns)

    def keep_order(self) -> None:
        # The owner of a lent connection may have turned it off.
        self.session.settings.change("preserve_insertion_order", True)

    def tune(self) -> None:
        self.session.settings.tune()

    def memory(self) -> int:
        return self.session.settings.memory_limit()

    def threads(self) -> int:
        return int(str(self.session.settings.get("threads")))
