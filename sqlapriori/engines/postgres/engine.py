"""Run statements in a PostgreSQL session."""

import hashlib
import logging
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from itertools import count
from typing import TYPE_CHECKING

from psycopg import ProgrammingError, errors

from sqlapriori.core.errors import EngineError, SqlAprioriError, UsageError
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import (
    NO_HINTS,
    Column,
    Definition,
    Engine,
    Hints,
    Relation,
    Resources,
    Row,
)
from sqlapriori.engines.capabilities import Capabilities
from sqlapriori.engines.postgres import settings
from sqlapriori.engines.postgres.dialect import POSTGRES
from sqlapriori.engines.postgres.session import Session, quote
from sqlapriori.engines.postgres.values import Types, arrow_table, with_whole_sums

if TYPE_CHECKING:
    import pyarrow

_log = logging.getLogger("sqlapriori")

# The server cuts longer names short, so that two could become one.
_LONGEST_NAME = 63
# While we wait for a reader to let go of the old result, new readers queue behind us.
_LONGEST_WAIT = "60s"
_ROWS_PER_FETCH = 10_000


class PostgresEngine(Engine):
    """Scratch tables are temporary ones: private, not logged, and gone when the session ends."""

    dialect = POSTGRES
    has = Capabilities(snapshots=True)

    def __init__(self, session: Session, write: bool, resources: Resources) -> None:
        super().__init__()
        self._session = session
        self._write = write
        self._types = Types(session)
        self._run = secrets.token_hex(3)
        self._numbers = count(1)
        self._scratch: dict[Name, str] = {}
        self._runs_users_sql = False
        self._source_may_change = False
        self._joins_as_written = False
        session.on_close(self._drop_all_scratch)
        self.script.append("SET client_encoding = 'UTF8'")
        if write or resources != Resources():
            self._set(settings.for_resources(session, resources))

    def _execute(self, statement: str) -> list[Row]:
        """Run a statement that belongs in the saved script."""
        self.script.append(statement)
        return self._session.run(statement)

    def _set(self, wanted: Mapping[str, object]) -> None:
        self.script += [f"SET {name} = {quote(value)}" for name, value in wanted.items()]
        self._session.set_until_closed(wanted)

    def _hinted(self, statement: str, hints: Hints) -> list[Row]:
        """Run a statement that is planned. The setting stays until the next one needs another."""
        if hints.joins_as_written != self._joins_as_written:
            self._joins_as_written = hints.joins_as_written
            self._set(settings.join_order(hints.joins_as_written))
        return self._execute(statement)

    def _catalog(self, template: str, **values: object) -> list[Row]:
        return self._session.run(POSTGRES.render(f"catalog/{template}", values))

    def _new_name(self, stem: str) -> Name:
        return Name(f"{stem}_{self._run}_{next(self._numbers)}")

    def tune(self) -> None:
        self._runs_users_sql = self._source_may_change = False
        self._set(settings.PLANNER)

    def keep_order(self) -> None:
        self._set(settings.ONE_ORDER)

    def rows(self, select: str, hints: Hints = NO_HINTS) -> list[Row]:
        with self._session.read_only() if self._runs_users_sql else nullcontext():
            return list(map(with_whole_sums, self._hinted(select, hints)))

    def stream(self, select: str) -> Iterator[Row]:
        # WITH HOLD, so that no transaction need stay open between two rows.
        cursor = quote(self._new_name("rows"))
        self._session.run(f"DECLARE {cursor} NO SCROLL CURSOR WITH HOLD FOR\n{select}")
        self._session.on_close(f"CLOSE {cursor}")
        while batch := self._session.run(f"FETCH {_ROWS_PER_FETCH} FROM {cursor}"):
            yield from batch

    def to_arrow(self, select: str) -> "pyarrow.Table":
        return arrow_table(self.columns(select), self._session.run(select))

    def columns(self, select: str) -> list[Column]:
        return self._types.columns(select)

    def check_select(self, select: str) -> None:
        self._runs_users_sql = True
        # The server's own parser decides: a cursor takes a query, and nothing that writes.
        cursor = quote(self._new_name("check"))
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

    def create_scratch(self, stem: str, select: str, hints: Hints = NO_HINTS) -> tuple[Name, int]:
        name = self._new_name(stem)
        self._scratch[name] = "TABLE"
        create = f"CREATE TEMP TABLE {quote(name)} AS\n{select}"
        if self._runs_users_sql:
            # A read-only transaction may fill a temporary table, but not create one.
            self._execute(f"{create}\nWITH NO DATA")
            return name, self.append(name, select)
        self._hinted(create, hints)
        return name, self._analyzed(name, self._session.cursor.rowcount)

    def create_scratch_view(self, stem: str, select: str) -> Name:
        name = self._new_name(stem)
        self._scratch[name] = "VIEW"
        self._execute(f"CREATE TEMP VIEW {quote(name)} AS\n{select}")
        return name

    def append(self, scratch: Name, select: str, hints: Hints = NO_HINTS) -> int:
        with self._session.read_only() if self._runs_users_sql else nullcontext():
            self._hinted(f"INSERT INTO {quote(scratch)}\n{select}", hints)
            added = self._session.cursor.rowcount
        return self._analyzed(scratch, added)

    def _analyzed(self, table: Name, rows: int) -> int:
        """A new table has no statistics, and autovacuum never sees a temporary one."""
        self._execute(f"ANALYZE {quote(table)}")
        return rows

    def drop_scratch(self, scratch: Name) -> None:
        if self._scratch[scratch] == "TABLE":
            # Inside a transaction, DROP alone would keep the disk space until the commit.
            self._execute(f"TRUNCATE {quote(scratch)}")
        self._execute(self._drop_statement(scratch))
        del self._scratch[scratch]

    def _drop_statement(self, scratch: Name) -> str:
        # All that CASCADE can reach from here is our own scratch views.
        return f"DROP {self._scratch[scratch]} IF EXISTS pg_temp.{quote(scratch)} CASCADE"

    def _drop_all_scratch(self) -> str:
        return ";\n".join(map(self._drop_statement, reversed(self._scratch)))

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        begin = "TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        with self._scripted_transaction(f"BEGIN {begin}") as is_new:
            if is_new:
                self._session.run(f"SET {begin}")
            elif self._write:
                # The caller's level cannot be raised. Below it, a copy is our only snapshot.
                level = self._session.value("current_setting('transaction_isolation')")
                self._source_may_change = level not in ("repeatable read", "serializable")
            yield

    def is_steady(self, relation: Relation) -> bool:
        return super().is_steady(relation) and not self._source_may_change

    @contextmanager
    def _scripted_transaction(self, begin: str = "BEGIN") -> Iterator[bool]:
        is_new = self._session.is_idle()
        self.script.append(begin)
        with self._session.transaction():
            yield is_new
        self.script.append("COMMIT")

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

    def _relations(self, schema: str | None = None, name: Name | None = None) -> list[Relation]:
        found = self._catalog("relations", schema=schema, name=name and str(quote(name)))
        return [Relation(Name(*names), kind, comment) for *names, kind, comment in found]

    def relations(self, schema: Name | None, *, macros: bool = False) -> list[Relation]:
        return self._relations(schema=schema.last if schema else None)

    def find_source(self, name: Name) -> Relation | None:
        is_local = len(name.parts) <= 2 and all(name.parts)
        return next(iter(self._relations(name=name)), None) if is_local else None

    def source_names(self) -> list[str]:
        home = self._session.value("current_schema()")
        names = [relation.name for relation in self.relations(None)]
        return [name.last if name.parts[0] == home else str(name) for name in names]

    def place_result(self, name: Name) -> Name:
        """A writer also waits here until it is the only one with this prefix."""
        wanted = ".".join(name.parts[:-1])
        found = self._catalog("schema", schema=wanted)
        if not found:
            raise SqlAprioriError(
                f"The database has no schema {wanted!r}."
                if wanted
                else "The search_path has no schema for results. Give --into SCHEMA.NAME."
            )
        placed = Name(found[0][0], name.last)
        if self._write:
            self._lock(placed)
        return placed

    def _lock(self, prefix: Name) -> None:
        digest = hashlib.sha256(f"sqlapriori {quote(prefix)}".encode()).digest()
        key = int.from_bytes(digest[:8], signed=True)
        if self._session.joined:
            # Others see the result only when the caller commits, so they must wait until then.
            lock = f"advisory_xact_lock({key})"
        else:
            lock = f"advisory_lock({key})"
            self._session.on_close(f"SELECT pg_advisory_unlock({key})")
        if not self._session.value(f"pg_try_{lock}"):
            _log.warning("Waiting for another session that is writing the result %r.", str(prefix))
            self._session.value(f"pg_{lock}")

    def check_publish(self, old: Sequence[Relation], names: Sequence[Name]) -> None:
        if names:
            self._check_new_names(names)
        if not old:
            return
        owned = [str(quote(relation.name)) for relation in old]
        for name, owner in self._catalog("foreign_owners", names=owned)[:1]:
            raise SqlAprioriError(
                f"{name} belongs to the role {owner}, so this role may not replace or drop it. "
                "Connect as that role, or choose another prefix with --into."
            )
        dependents = [
            f"{view} reads {used}"
            for view, used in self._catalog("dependents", names=owned)
            if Name(view) not in self._scratch
        ]
        if dependents:
            raise SqlAprioriError(
                f"The stored result is left as it is, because a view depends on it: "
                f"{'; '.join(dependents)}. Drop that view first and create it again afterwards, "
                "or choose another prefix with --into."
            )

    def _check_new_names(self, names: Sequence[Name]) -> None:
        longest = max((name.last for name in names), key=lambda name: len(name.encode()))
        if (excess := len(longest.encode()) - _LONGEST_NAME) > 0:
            raise SqlAprioriError(
                f"The name {longest} is longer than PostgreSQL's {_LONGEST_NAME} bytes. "
                f"Give --into a prefix that is shorter by {excess} or more."
            )
        ((schema, may_create),) = self._catalog("schema", schema=names[0].parts[0])
        if not may_create:
            raise SqlAprioriError(
                f"This role may not create tables in the schema {schema}. Ask for GRANT USAGE, "
                "CREATE on it, or choose another with --into SCHEMA.NAME."
            )

    def publish(self, old: Sequence[Relation], new: Sequence[Definition]) -> None:
        if self._session.value("current_setting('lock_timeout')") == "0":
            self._set({"lock_timeout": _LONGEST_WAIT})
        self.check_publish(old, [definition.relation.name for definition in new])
        with self._scripted_transaction():
            if old:
                self._drop_result(old)
            for definition in new:
                relation = definition.relation
                head = f"{relation.kind.upper()} {quote(relation.name)}"
                self._hinted(f"CREATE {head} AS\n{definition.select}", NO_HINTS)
                self._execute(f"COMMENT ON {head} IS {quote(relation.comment)}")
                if relation.kind == "table":
                    self._execute(f"ANALYZE {quote(relation.name)}")

    def _drop_result(self, old: Sequence[Relation]) -> None:
        # Once they are locked, nobody can put a table of their own under one of these names.
        self._session.run(f"LOCK {quote([relation.name for relation in old])}")
        names = [str(quote(relation.name)) for relation in old]
        comments = [comment for (comment,) in self._catalog("comments", names=names)]
        for relation, comment in zip(old, comments, strict=True):
            if comment != relation.comment:
                raise SqlAprioriError(
                    f"Another session replaced {relation.name} in the meantime, "
                    "so nothing was changed. Run again, in a new transaction."
                )
        for view, _ in self._catalog("dependents", names=names):
            if Name(view) in self._scratch:
                self.drop_scratch(Name(view))
        for relation in old:
            self._execute(f"DROP {relation.kind.upper()} IF EXISTS {quote(relation.name)}")
