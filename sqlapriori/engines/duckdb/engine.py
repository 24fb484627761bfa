"""Run statements on a DuckDB connection."""

import secrets
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import duckdb

from sqlapriori.core.errors import EngineError, SqlAprioriError, UsageError, optional_import
from sqlapriori.core.templates import DUCKDB, Name
from sqlapriori.engines.base import (
    NO_HINTS,
    Column,
    ColumnKind,
    Definition,
    Engine,
    Hints,
    Relation,
    Row,
)
from sqlapriori.engines.duckdb.errors import explained
from sqlapriori.engines.duckdb.settings import Settings

if TYPE_CHECKING:
    import pandas
    import pyarrow

quote = DUCKDB.quote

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
_KEYWORD = {"table": "TABLE", "view": "VIEW", "macro": "MACRO TABLE"}
_OUTPUT = "sqlapriori_output"


def _drop(relation: Relation) -> str:
    return f"DROP {_KEYWORD[relation.kind]} IF EXISTS {quote(relation.name)}"


def _as_list(items: Any) -> list[Any]:
    # On an array of times, tolist() would give nanosecond counts or lose the type.
    return list(items if items.dtype.kind in "mM" else items.tolist())


class DuckDBEngine(Engine):
    """Scratch tables are temporary ones: private, allowed on a read-only file, gone on a crash."""

    dialect = DUCKDB
    has_macros = True
    has_masks = True

    def __init__(self, connection: duckdb.DuckDBPyConnection, *, lent: bool = False) -> None:
        super().__init__()
        self.connection = connection
        self._lent = lent
        self.on_close = ExitStack()
        self._worker = self.on_close.enter_context(ThreadPoolExecutor(1))
        self._run = secrets.token_hex(3)
        self._made = 0
        self._scratch: dict[Name, str] = {}
        self._output: str | None = None
        ((self._catalog, self._schema),) = self._fetch(
            "SELECT current_database(), current_schema()"
        )
        self.settings = Settings(connection, self.on_close, self.script)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        # In an aborted transaction nothing runs, and the caller's rollback drops them.
        with self.on_close, suppress(EngineError):
            for name, keyword in reversed(self._scratch.items()):
                self.execute(f"DROP {keyword} IF EXISTS temp.{quote(name)}")

    def _fetch(self, statement: str) -> list[Row]:
        # DuckDB looks for Ctrl-C only between its tasks, and one task can run for minutes.
        # So the statement runs on another thread, and this one only waits.
        answer = self._worker.submit(lambda: self.connection.execute(statement).fetchall())
        try:
            with explained():
                return answer.result()
        finally:
            while not answer.done():
                self.connection.interrupt()
                wait([answer], timeout=0.05)

    def execute(self, statement: str) -> list[Row]:
        """Run a statement that belongs in the saved script."""
        self.script.append(statement)
        return self._fetch(statement)

    def _hinted(self, statement: str, hints: Hints) -> list[Row]:
        self.settings.follow(hints)
        return self.execute(statement)

    def rows(self, select: str, hints: Hints = NO_HINTS) -> list[Row]:
        return self._hinted(select, hints)

    def stream(self, select: str) -> Iterator[Row]:
        # The caller's next statement on a lent connection would end the stream without a word.
        if self._lent and (self._scratch or self._in_transaction()):
            yield from self._fetch(select)
            return
        with explained(), ExitStack() as stack:
            connection = self.connection
            if self._lent:
                connection = stack.enter_context(connection.cursor())
                connection.execute(f"USE {quote(Name(self._catalog, self._schema))}")
            answer = connection.execute(select)
            while batch := answer.fetchmany(10_000):
                yield from batch

    def to_arrow(self, select: str) -> "pyarrow.Table":
        optional_import("pyarrow", "Reading a result as a data frame")
        with explained():
            return self.connection.sql(select).to_arrow_table()

    def to_pandas(self, select: str) -> "pandas.DataFrame":
        lists = [column.name for column in self.columns(select) if column.kind == "list"]
        with explained():
            frame = self.connection.execute(select).df()
        for name in lists:
            frame[name] = frame[name].map(_as_list).astype(object)
        return frame

    def columns(self, select: str) -> list[Column]:
        with explained():
            answer = self.connection.execute(f"SELECT * FROM (\n{select}\n) LIMIT 0")
            described = answer.description
            answer.fetchall()
        return [
            Column(name, str(type_), _KIND_OF.get(type_.id, "other"))
            for name, type_, *_ in described
        ]

    def check_select(self, select: str) -> None:
        with explained():
            kinds = [statement.type for statement in self.connection.extract_statements(select)]
        if kinds != [duckdb.StatementType.SELECT]:
            raise UsageError("--query must be one SELECT, and --where one condition.")

    def _create(self, keyword: str, stem: str, select: str, hints: Hints) -> tuple[Name, list[Row]]:
        self._made += 1
        name = Name(f"{stem}_{self._run}_{self._made}")
        self._scratch[name] = keyword
        return name, self._hinted(f"CREATE TEMP {keyword} {quote(name)} AS\n{select}", hints)

    def create_scratch(self, stem: str, select: str, hints: Hints = NO_HINTS) -> tuple[Name, int]:
        name, answer = self._create("TABLE", stem, select, hints)
        return name, answer[0][0]

    def create_scratch_view(self, stem: str, select: str) -> Name:
        return self._create("VIEW", stem, select, NO_HINTS)[0]

    def append(self, scratch: Name, select: str, hints: Hints = NO_HINTS) -> int:
        return int(self._hinted(f"INSERT INTO {quote(scratch)}\n{select}", hints)[0][0])

    def drop_scratch(self, scratch: Name) -> None:
        self.execute(f"DROP {self._scratch[scratch]} {quote(scratch)}")
        del self._scratch[scratch]

    def _catalog_rows(self, **values: object) -> list[Row]:
        return self._fetch(DUCKDB.render("engines/duckdb/relations", {"macros": False} | values))

    def _shortest(self, catalog: str, schema: str, name: str) -> Name:
        """Without the file's name, a saved script and a stored view work on a renamed copy."""
        if catalog != self._catalog or schema.casefold() == catalog.casefold():
            return Name(catalog, schema, name)
        return Name(schema, name)

    def relations(self, schema: Name | None, *, macros: bool = False) -> list[Relation]:
        parts = schema.parts if schema else ()
        catalog = parts[0] if len(parts) == 2 else self._output or self._catalog
        return [
            Relation(self._shortest(*names), kind, comment)
            for *names, kind, comment in self._catalog_rows(
                catalog=catalog, schema=parts[-1] if parts else None, name=None, macros=macros
            )
        ]

    def find_source(self, name: Name) -> Relation | None:
        found = self._catalog_rows(catalog=None, schema=None, name=name.last)
        wanted = tuple(part.casefold() for part in name.parts[:-1])
        places: list[tuple[str, ...]] = [wanted]
        if len(wanted) == 1:
            places = [(self._catalog, *wanted), (*wanted, "main")]
        elif not wanted:
            ((path,),) = self._fetch("SELECT current_setting('search_path')")
            listed = [self.parse_name(entry).parts for entry in path.split(",") if entry]
            places = [("temp", "main"), (self._catalog, self._schema)]
            places += [(self._catalog, *entry)[-2:] for entry in [*listed, ("main",)]]
        for place in places:
            for catalog, schema, table, kind, comment in found:
                if [catalog.casefold(), schema.casefold()] == [part.casefold() for part in place]:
                    return Relation(self._shortest(catalog, schema, table), kind, comment)
        return None

    def source_names(self) -> list[str]:
        return [
            table if schema == self._schema else f"{schema}.{table}"
            for _, schema, table, *_ in self._catalog_rows(
                catalog=self._catalog, schema=None, name=None
            )
        ]

    def place_result(self, name: Name) -> Name:
        home = self._output or self._catalog
        wanted = name.parts[:-1] or ("main" if self._output else self._schema,)
        places = [wanted] if len(wanted) == 2 else [(home, *wanted), (*wanted, "main")]
        schemas = self._fetch("SELECT database_name, schema_name FROM duckdb_schemas()")
        for place in places:
            for catalog, schema in schemas:
                found = [catalog.casefold(), schema.casefold()] == [p.casefold() for p in place]
                if found and catalog != "temp" and self._output in (None, catalog):
                    return self._shortest(catalog, schema, name.last)
        if self._output:
            return Name(home, wanted[-1], name.last)
        raise SqlAprioriError(f"The database has no schema {'.'.join(wanted)!r}.")

    def lasting_name(self, name: Name) -> Name:
        # The lender may USE another database before the next read.
        return Name(*(self._catalog, *name.parts)[-3:]) if self._lent else name

    def name_in_view(self, name: Name) -> Name:
        # A view looks in its own schema first, under whatever name its file is attached.
        return Name(name.last)

    def publish(self, old: Sequence[Relation], new: Sequence[Definition]) -> None:
        with self._transaction():
            for relation in old:
                self.execute(_drop(relation))
            # A replay finds this run's result in the way, where the run found none.
            self.script += [_drop(made.relation) for made in new[::-1] if made.relation not in old]
            if self._output and new:
                schema = Name(*new[0].relation.name.parts[:-1])
                self.execute(f"CREATE SCHEMA IF NOT EXISTS {quote(schema)}")
            for definition in new:
                self._define(definition)

    def _define(self, definition: Definition) -> None:
        relation = definition.relation
        head = f"{_KEYWORD[relation.kind]} {quote(relation.name)}"
        if relation.kind == "macro":
            signature = f"{quote(relation.name)}({', '.join(definition.parameters)})"
            with self._using(Name(*relation.name.parts[:-1])):
                self.execute(f"CREATE MACRO {signature} AS TABLE\n{definition.select}")
        else:
            self._hinted(f"CREATE {head} AS\n{definition.select}", NO_HINTS)
        self.execute(f"COMMENT ON {head} IS {quote(relation.comment)}")

    @contextmanager
    def _using(self, schema: Name) -> Iterator[None]:
        """Unlike a view, a macro is checked against the current schema rather than its own."""
        if schema == Name(self._schema):
            yield
            return
        ((path,),) = self._fetch("SELECT current_setting('search_path')")
        self.execute(f"USE {quote(schema)}")
        try:
            yield
        finally:
            with suppress(EngineError):
                self.execute(f"USE {quote(Name(self._catalog, self._schema))}")
                self.execute(f"SET search_path = {quote(path)}")

    def snapshot(self) -> AbstractContextManager[None]:
        # Alone with the file nothing can change it, and outside a transaction DROP frees memory.
        return self._transaction() if self.is_shared() else nullcontext()

    def _in_transaction(self) -> bool:
        return self._fetch("SELECT txid_current()") == self._fetch("SELECT txid_current()")

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        if self._in_transaction():
            yield
            return
        try:
            self.execute("BEGIN")
            yield
            self.execute("COMMIT")
        except BaseException:
            with suppress(EngineError):
                self._fetch("ROLLBACK")
            raise

    def set_until_closed(self, setting: str, value: object) -> None:
        self.settings.change(setting, value)

    def tune(self) -> None:
        self.settings.tune()

    def memory(self) -> int:
        return self.settings.memory_limit()

    def threads(self) -> int:
        return int(str(self.settings.get("threads")))

    def spill_into(self, folder: Path) -> None:
        self._fetch(f"SET temp_directory = {quote(str(folder / 'spill'))}")
        # DuckDB's own bar would draw over ours, on stdout.
        self._fetch("SET enable_progress_bar = false")

    def is_shared(self) -> bool:
        """Whether another connection in this process uses the same database instance."""
        # Two are ours: this one, and the settings' cursor.
        return bool(self._fetch("SELECT count FROM duckdb_connection_count()")[0][0] > 2)

    def attach_output(self, path: Path) -> None:
        if self._in_transaction():
            raise UsageError(
                "--output-db cannot join your open transaction, which belongs to another "
                "database. Commit first."
            )
        self.execute(f"ATTACH {quote(str(path))} AS {_OUTPUT} (TYPE duckdb, READ_WRITE)")
        self.on_close.callback(self.execute, f"DETACH {_OUTPUT}")
        self._output = _OUTPUT

    def require_writable(self) -> None:
        name = quote(self._output or self._catalog)
        if self._fetch(f"FROM duckdb_databases() WHERE database_name = {name} AND readonly"):
            raise SqlAprioriError(
                "The database is open read-only. Store the results elsewhere with --output-db."
            )
