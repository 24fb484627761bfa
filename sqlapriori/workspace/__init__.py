"""Run templates on an engine, and keep their rows in scratch tables."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from sqlapriori.core.errors import EngineError
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import NO_HINTS, Column, Engine, Hints, Row

# The share of the memory limit that one statement's hash tables may take. The rest is for
# the engine's buffers, and for our estimates being low.
_STATEMENT_SHARE = 0.4


@dataclass(frozen=True, init=False)
class Table(Name):
    """A scratch table, and how many rows it has."""

    rows: int

    def __init__(self, name: Name, rows: int) -> None:
        super().__init__(*name.parts)
        object.__setattr__(self, "rows", rows)


class Workspace:
    """The one way from the mining code to the database: it holds no SQL and names no engine."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def render(self, template: str, /, **values: object) -> str:
        return self.engine.dialect.render(template, values)

    def table(
        self, stem: str, template: str, hints: Hints = NO_HINTS, /, **values: object
    ) -> Table:
        with _step(template):
            return Table(*self.engine.create_scratch(stem, self.render(template, **values), hints))

    def extend(
        self,
        table: Table | None,
        stem: str,
        template: str,
        hints: Hints = NO_HINTS,
        /,
        **values: object,
    ) -> Table:
        """Add one slice's rows to `table`; the first slice creates it."""
        if table is None:
            return self.table(stem, template, hints, **values)
        with _step(template):
            added = self.engine.append(Name(*table.parts), self.render(template, **values), hints)
        return Table(table, table.rows + added)

    def view(self, stem: str, template: str, /, **values: object) -> Name:
        with _step(template):
            return self.engine.create_scratch_view(stem, self.render(template, **values))

    def rows(self, template: str, hints: Hints = NO_HINTS, /, **values: object) -> list[Row]:
        with _step(template):
            return self.engine.rows(self.render(template, **values), hints)

    def row(self, template: str, /, **values: object) -> Row:
        (row,) = self.rows(template, **values)
        return row

    def columns(self, relation: Name) -> list[Column]:
        return self.engine.columns(f"SELECT * FROM {self.engine.dialect.quote(relation)}")

    def drop(self, *scratch: Name | None) -> None:
        for name in filter(None, scratch):
            self.engine.drop_scratch(Name(*name.parts))

    @cached_property
    def budget(self) -> int | None:
        """The bytes that one statement may hold, or None where the engine needs no slicing."""
        memory = self.engine.memory()
        return None if memory is None else int(memory * _STATEMENT_SHARE)

    def slices(self, size: float, at_most: float = math.inf) -> int:
        """Into how many slices to cut work that would hold `size` bytes at once."""
        return 1 if self.budget is None else max(1, math.ceil(size / self.room(at_most)))

    def room(self, at_most: float = math.inf) -> float:
        """The bytes that a slice may hold."""
        return min(self.budget or math.inf, at_most)

    def spans_to_fit(
        self, start: int, end: int, size: float, at_most: float = math.inf
    ) -> list[tuple[int, int] | None]:
        """Even ranges for work that would hold `size` bytes at once, or just None if it fits."""
        count = self.slices(size, at_most)
        return [None] if count == 1 else list(spans(start, end, count))

    def rows_to_fit(self, table: Name, size: float, at_most: float) -> list[tuple[int, int] | None]:
        """As `spans_to_fit`, of a table's row numbers."""
        if self.slices(size, at_most) == 1:
            return [None]
        return self.spans_to_fit(*self.row_range(table), size, at_most)

    def row_range(self, table: Name) -> tuple[int, int]:
        start, end = self.row("workspace/row_range", table=table)
        return start, end


def spans(start: int, end: int, count: int) -> list[tuple[int, int]]:
    """Cut the range from `start` up to `end` into at most `count` even ranges, and at least one."""
    step = max(1, math.ceil((end - start) / count))
    return [(low, min(low + step, end)) for low in range(start, end, step)] or [(start, end)]


@contextmanager
def _step(template: str) -> Iterator[None]:
    try:
        yield
    except EngineError as error:
        raise EngineError(f"{error} (in step {template})") from error
