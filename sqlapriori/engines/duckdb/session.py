"""Statements and transactions on one connection, and the script that replays them."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import duckdb

from sqlapriori.core.errors import EngineError
from sqlapriori.core.templates import DUCKDB
from sqlapriori.engines.base import Hints, Row
from sqlapriori.engines.duckdb.errors import explained
from sqlapriori.engines.duckdb.settings import Settings

quote = DUCKDB.quote


class Session:
    def __init__(self, connection: duckdb.DuckDBPyConnection, script: list[str]) -> None:
        self.connection = connection
        self.script = script
        self.on_close = ExitStack()
        self._worker = self.on_close.enter_context(ThreadPoolExecutor(1))
        self.settings = Settings(connection, self.on_close, script)

    def fetch(self, statement: str) -> list[Row]:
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
        return self.fetch(statement)

    def hinted(self, statement: str, hints: Hints) -> list[Row]:
        self.settings.follow(hints)
        return self.execute(statement)

    def in_transaction(self) -> bool:
        return self.fetch("SELECT current_transaction_id()") == self.fetch(
            "SELECT current_transaction_id()"
        )

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.in_transaction():
            yield
            return
        try:
            self.execute("BEGIN")
            yield
            self.execute("COMMIT")
        except BaseException:
            with suppress(EngineError):
                self.fetch("ROLLBACK")
            raise

    def is_shared(self) -> bool:
        """Whether another connection in this process uses the same database instance."""
        # Two are ours: this one, and the settings' cursor.
        return bool(self.fetch("SELECT count FROM duckdb_connection_count()")[0][0] > 2)

    def spill_into(self, folder: Path) -> None:
        self.fetch(f"SET temp_directory = {quote(str(folder / 'spill'))}")
        # DuckDB's own bar would draw over ours, on stdout.
        self.fetch("SET enable_progress_bar = false")
