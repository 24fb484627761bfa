"""Open a DuckDB file, or borrow a connection, and hand it back as it was."""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import duckdb

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.paths import user_path
from sqlapriori.core.scratch import ScratchFolder
from sqlapriori.engines.base import Database, Resources
from sqlapriori.engines.duckdb import file, spill
from sqlapriori.engines.duckdb.engine import DuckDBEngine

SMALLEST_MEMORY_LIMIT = 64_000_000

# DuckDB's settings belong to the whole instance: two runs would restore each other's.
_ONE_RUN_AT_A_TIME = threading.RLock()


@dataclass(frozen=True)
class DuckDBDatabase(Database):
    has = DuckDBEngine.has

    source: Path | duckdb.DuckDBPyConnection
    output: Path | None = None
    create: bool = False
    # A temporary database lives as long as something can still reach it.
    folder: ScratchFolder | None = field(default=None, repr=False)

    @classmethod
    def of(cls, db: object, output_db: object = None, *, create: bool = False) -> Self:
        if db == ":memory:":
            return cls.temporary()
        source = db if isinstance(db, duckdb.DuckDBPyConnection) else _path("--db", db)
        output = None if output_db is None else _path("--output-db", output_db)
        if output and isinstance(source, Path) and output.resolve() == source.resolve():
            raise UsageError("--output-db is the same file as --db. Leave it out, or name another.")
        return cls(source, output, create)

    @classmethod
    def temporary(cls, parent: str | None = None) -> Self:
        folder = ScratchFolder(parent)
        return cls(folder.path / "results.duckdb", create=True, folder=folder)

    @property
    def results(self) -> Database:
        return DuckDBDatabase(self.output) if self.output else self

    @property
    def sources(self) -> Database:
        return replace(self, output=None)

    @property
    def file(self) -> Path | None:
        return self.source if isinstance(self.source, Path) else None

    @property
    def is_temporary(self) -> bool:
        return self.folder is not None

    def __str__(self) -> str:
        if not isinstance(self.source, Path):
            return "the open DuckDB connection"
        inside = self.source.is_relative_to(Path.cwd())
        return str(self.source.relative_to(Path.cwd()) if inside else self.source)

    @contextmanager
    def connect(
        self, *, write: bool = False, resources: Resources | None = None
    ) -> Iterator[DuckDBEngine]:
        with ExitStack() as stack:
            if write:
                stack.enter_context(_ONE_RUN_AT_A_TIME)
            if isinstance(self.source, Path):
                file.check_name(self.source)
                if not self.create and not self.source.exists():
                    raise SqlAprioriError(f"There is no database file {self}. Check --db.")
                if not self.is_temporary:
                    stack.enter_context(file.made_if_missing(self.source))
            if self.output:
                stack.enter_context(file.made_if_missing(self.output))
            # Entered before the connection, so that it is removed after DuckDB lets go of it.
            afterwards = stack.enter_context(ExitStack())
            connection = self.source
            if isinstance(connection, Path):
                connection = stack.enter_context(
                    file.connect(connection, write and not self.output)
                )
            engine = stack.enter_context(DuckDBEngine(connection, lent=connection is self.source))
            if self.output:
                engine.catalog.attach_output(self.output)
            for path in filter(None, (self.file, self.output)):
                file.require_still_there(path)
            if write:
                engine.catalog.require_writable()
            self._limit(engine, resources or Resources(), afterwards)
            yield engine

    def _limit(self, engine: DuckDBEngine, resources: Resources, afterwards: ExitStack) -> None:
        if isinstance(self.source, Path) and spill.is_ours(self.source):
            afterwards.enter_context(spill.folder_of(self.source, None))
        elif isinstance(self.source, Path) and not engine.session.is_shared():
            parent = resources.temp_dir or spill.beside(self.output or self.source)
            engine.session.spill_into(
                afterwards.enter_context(spill.folder_of(self.source, parent))
            )
            # A checkpoint would stop to compress scratch tables that are about to be dropped.
            engine.session.settings.change("checkpoint_threshold", "1 TiB")
            # The last one would write the new tables again, to merge their half-filled row groups.
            engine.session.fetch("SET max_vacuum_tasks = 0")
        elif resources.temp_dir:
            raise UsageError(
                "--temp-dir cannot be restored on a database that you hold open, because DuckDB "
                "keeps its temporary folder once used. Run SET temp_directory there yourself."
            )
        if resources.memory_limit:
            if resources.memory_limit < SMALLEST_MEMORY_LIMIT:
                raise UsageError(
                    "--memory-limit is too small to work in: give at least "
                    f"{SMALLEST_MEMORY_LIMIT // 10**6}MB."
                )
            engine.session.settings.limit_memory(resources.memory_limit, resources.threads)
        if resources.threads:
            engine.session.settings.change("threads", resources.threads)


def _path(option: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise UsageError(f"{option} takes a path or a connection, not a {type(value).__name__}.")
    if "://" in os.fspath(value):
        # Only the scheme is repeated: the rest may hold a password.
        raise UsageError(f"{option} cannot be a {os.fspath(value).partition('://')[0]}:// URL.")
    return user_path(value).absolute()
