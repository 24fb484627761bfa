"""Run statements in a PostgreSQL session."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from psycopg import DataError, NotSupportedError, ProgrammingError, errors

from sqlapriori.core.errors import EngineError, UsageError
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import (
    NO_HINTS,
    Column,
    Definition,
    Dependent,
    Engine,
    Hints,
    Reads,
    Relation,
    Resources,
    Row,
)
from sqlapriori.engines.capabilities import Capabilities
from sqlapriori.engines.postgres import settings
from sqlapriori.engines.postgres.catalog import Catalog
from sqlapriori.engines.postgres.dialect import POSTGRES
from sqlapriori.engines.postgres.publish import Publisher
from sqlapriori.engines.postgres.reads import tables_read
from sqlapriori.engines.postgres.scratch import Scratch
from sqlapriori.engines.postgres.session import Session, quote
from sqlapriori.engines.postgres.values import Types, arrow_table, with_whole_sums

if TYPE_CHECKING:
    import pyarrow

_ROWS_PER_FETCH = 10_000


class PostgresEngine(Engine):
    dialect = POSTGRES
    has = Capabilities(long_numbers=True, bit_strings=True, snapshots=True)

    def __init__(self, session: Session, write: bool, resources: Resources) -> None:
        super().__init__()
        self.script = session.script
        self._session = session
        self._write = write
        self._resources = resources
        self._types = Types(session)
        self._scratch = Scratch(session)
        self._catalog = Catalog(session)
        self._publisher = Publisher(session, self._catalog, self._scratch)
        self._source_may_change = False
        self._before_keeping_order: dict[str, object] = {}
        if write or resources != Resources():
            session.set_until_closed(settings.for_resources(session, resources))

    def tune(self) -> None:
        self._scratch.runs_users_sql = self._scratch.keeps_order = False
        self._session.set_until_closed(settings.PLANNER | self._before_keeping_order)

    def keep_order(self) -> None:
        session = self._session
        self._scratch.keeps_order = True
        self._before_keeping_order = self._before_keeping_order or {
            name: session.value(f"current_setting({quote(name)})") for name in settings.ONE_ORDER
        }
        # A reader needs a writer's work_mem too: it decides the order that a hash table gives.
        session.set_until_closed(
            settings.for_resources(session, self._resources) | settings.ONE_ORDER
        )

    def rows(self, select: str, hints: Hints = NO_HINTS) -> list[Row]:
        with self._scratch.guarded():
            self._scratch.follow(hints)
            return list(map(with_whole_sums, self._session.execute(select)))

    def stream(self, select: str) -> Iterator[Row]:
        # WITH HOLD, so that no transaction need stay open between two rows.
        cursor = quote(self._scratch.new_name("rows"))
        self._session.run(f"DECLARE {cursor} NO SCROLL CURSOR WITH HOLD FOR\n{select}")
        self._session.on_close(f"CLOSE {cursor}")
        while batch := self._session.run(f"FETCH {_ROWS_PER_FETCH} FROM {cursor}"):
            yield from batch

    def to_arrow(self, select: str) -> "pyarrow.Table":
        return arrow_table(self.columns(select), self._session.run(select))

    def columns(self, select: str) -> list[Column]:
        return self._types.columns(select)

    def check_select(self, select: str) -> None:
        self._scratch.runs_users_sql = True
        # The server's own parser decides: a cursor takes a query, and nothing that writes.
        cursor = quote(self._scratch.new_name("check"))
        try:
            with self._session.read_only():
                self._session.run(f"DECLARE {cursor} CURSOR FOR\n{select}", alone=True)
                self._session.run(f"CLOSE {cursor}")
        except EngineError as error:
            if isinstance(error.__cause__, errors.SyntaxError | errors.FeatureNotSupported):
                raise UsageError(
                    f"--query must be one SELECT, and --where one condition. {error}"
                ) from error
            # A condition is checked without its table. A wrong name will fail when it is used.
            if not isinstance(error.__cause__, ProgrammingError):
                raise

    def reads(self, select: str) -> Reads:
        return Reads(tables_read(self._session, select))

    def reads_as(self, text: str, type: str) -> bool:
        try:
            with self._session.transaction():
                self._session.run(f"SELECT CAST(NULL AS {type}) = {quote(text)}")
        except EngineError as error:
            # Some types, such as regclass and json, complain of a name or an operator instead.
            if isinstance(error.__cause__, DataError | ProgrammingError | NotSupportedError):
                return False
            raise
        return True

    def create_scratch(self, stem: str, select: str, hints: Hints = NO_HINTS) -> tuple[Name, int]:
        return self._scratch.table(stem, select, hints)

    def create_scratch_view(self, stem: str, select: str) -> Name:
        return self._scratch.view(stem, select)

    def append(self, scratch: Name, select: str, hints: Hints = NO_HINTS) -> int:
        return self._scratch.append(scratch, select, hints)

    def drop_scratch(self, scratch: Name) -> None:
        self._scratch.drop(scratch)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        begin = "TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        with self._session.scripted_transaction(f"BEGIN {begin}") as is_new:
            if is_new:
                self._session.run(f"SET {begin}")
            elif self._write:
                # The caller's level cannot be raised. Below it, a copy is our only snapshot.
                level = self._session.value("current_setting('transaction_isolation')")
                self._source_may_change = level not in ("repeatable read", "serializable")
            yield

    def is_steady(self, relation: Relation) -> bool:
        return super().is_steady(relation) and not self._source_may_change

    def fold(self, name: str) -> str:
        return name

    def parse_name(self, text: str) -> Name:
        """As in SQL, a name is read in lower case unless it is in double quotes."""
        try:
            with self._session.transaction():
                ((parts,),) = self._session.run(f"SELECT parse_ident({quote(text)})")
        except EngineError as error:
            if isinstance(error.__cause__, errors.InvalidParameterValue):
                return super().parse_name(text)
            raise
        if len(parts) == 3 and parts[0] == self._session.value("current_database()"):
            return Name(*parts[1:])
        return Name(*parts)

    def source(self, text: str) -> Relation:
        return self.find_source(self.parse_name(text)) or super().source(text)

    def relations(self, schema: Name | None, *, macros: bool = False) -> list[Relation]:
        return self._catalog.relations(schema=schema.last if schema else None)

    def find_source(self, name: Name) -> Relation | None:
        is_local = len(name.parts) <= 2 and all(name.parts)
        return next(iter(self._catalog.relations(name=name)), None) if is_local else None

    def source_names(self) -> list[str]:
        home = self._session.value("current_schema()")
        names = [relation.name for relation in self.relations(None)]
        return [name.last if name.parts[0] == home else str(name) for name in names]

    def place_result(self, name: Name) -> Name:
        placed = self._catalog.place(name)
        if self._write:
            self._catalog.lock(placed)
        return placed

    def check_publish(self, old: Sequence[Relation], names: Sequence[Name]) -> None:
        if names:
            self._catalog.require_creatable(names)
        if old:
            self._catalog.require_owned([relation.name for relation in old])

    def dependents(self, old: Sequence[Relation]) -> list[Dependent]:
        return self._publisher.dependents(old)

    def empty_like(self, relation: Name) -> str:
        return self._publisher.empty_like(relation)

    def publish(self, old: Sequence[Relation], new: Sequence[Definition]) -> None:
        self.check_publish(old, [definition.relation.name for definition in new])
        self._scratch.follow(NO_HINTS)
        self._publisher.publish(old, new)
