"""Change DuckDB's settings for one run, and put them back."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress

import duckdb

from sqlapriori.core.errors import EngineError
from sqlapriori.core.templates import DUCKDB
from sqlapriori.engines.base import Hints, Row
from sqlapriori.engines.duckdb.errors import explained

quote = DUCKDB.quote

_JOIN_OPTIMIZERS = "join_order,build_side_probe_side"
_MEMORY_PER_THREAD = 64_000_000
_ROUND_SIZES = (10**9, 2**30, 10**8, 10**7, 10**6, 2**20)


class Settings:
    """Works through a cursor of its own, which an aborted transaction does not block."""

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, on_close: ExitStack, script: list[str]
    ) -> None:
        with explained():
            self._cursor = on_close.enter_context(connection.cursor())
        self._on_close = on_close
        self._script = script
        self._original: dict[str, object] = {}
        self._hinted: dict[str, object] = {}
        # Tuning only saves time, so a connection that forbids it can still mine.
        self._locked = bool(self.get("lock_configuration"))

    def get(self, setting: str) -> object:
        return self._run(f"SELECT current_setting({quote(setting)})")[0][0]

    def change(self, setting: str, value: object) -> None:
        before = self._original[setting] if setting in self._original else self.get(setting)
        if setting not in self._original and value == before:
            return
        self._set(setting, value)
        if setting not in self._original:
            self._original[setting] = before
            self._on_close.callback(self._restore, setting, before)

    def tune(self) -> None:
        # The templates rely on SQL's usual order.
        self.change("default_order", "ASCENDING")
        if not self._locked:
            self.change("preserve_insertion_order", False)

    def follow(self, hints: Hints) -> None:
        """Suit the next statement. A setting stays until a later statement needs another."""
        wanted = {
            "disabled_optimizers": _JOIN_OPTIMIZERS if hints.joins_as_written else None,
            "perfect_ht_threshold": hints.key_bits,
        }
        for setting, value in wanted.items():
            if value != self._hinted.get(setting) and not self._locked:
                usual = self._original.get(setting, self._hinted.get(setting))
                self.change(setting, usual if value is None else value)
                self._hinted[setting] = value

    def memory_limit(self) -> int:
        return int(self._run("SELECT parse_formatted_bytes(current_setting('memory_limit'))")[0][0])

    def limit_memory(self, limit: int, threads: int | None) -> None:
        before = self._shown_memory(), self.memory_limit()
        self._set("memory_limit", f"{limit} B")
        # Unchanged, it may be the limit of another reader, who will put back the lender's own.
        if self._shown_memory() != before[0]:
            self._on_close.callback(self._restore_memory, *before)
        affordable = max(1, limit // _MEMORY_PER_THREAD)
        if not threads and int(str(self.get("threads"))) > affordable:
            self.change("threads", affordable)

    def _restore_memory(self, shown: object, at_least: int) -> None:
        """DuckDB shows the limit cut to one decimal: find the roundest that shows the same."""
        self._script.append("RESET memory_limit")
        with suppress(EngineError):
            self._run(self._script[-1])
            for size in _sizes_from(at_least):
                if self._shown_memory() == shown:
                    return
                self._run(f"SET GLOBAL memory_limit = '{size} B'")

    def _restore(self, setting: str, value: object) -> None:
        # It fails only on a database that an earlier error has closed, and that error matters more.
        with suppress(EngineError):
            self._set(setting, value)

    def _shown_memory(self) -> object:
        # The second, new in DuckDB 2, follows from the first and gives away more of its digits.
        return self._run(
            "SELECT name, value FROM duckdb_settings() "
            "WHERE name IN ('memory_limit', 'write_buffer_row_group_memory_limit') ORDER BY name"
        )

    def _set(self, setting: str, value: object) -> None:
        self._script.append(f"SET GLOBAL {setting} = {quote(value)}")
        self._run(self._script[-1])

    def _run(self, statement: str) -> list[Row]:
        with explained():
            return self._cursor.execute(statement).fetchall()


def _sizes_from(at_least: int) -> Iterator[int]:
    """The sizes that DuckDB would show as `at_least`, roundest first, and last the middle one."""
    tenth = 1024 ** ((at_least.bit_length() - 1) // 10) // 10
    for unit in _ROUND_SIZES:
        yield from range(-(-at_least // unit) * unit, at_least + tenth, unit)
    yield at_least + tenth // 2
