"""Rows of a stored result, or worked out from one, read only when asked."""

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.kinds import item_text
from sqlapriori.core.templates import Name
from sqlapriori.engines import extract
from sqlapriori.engines.base import Column, Resources
from sqlapriori.questions import export, mlxtend
from sqlapriori.questions.destination import replacing
from sqlapriori.questions.naming import listed
from sqlapriori.questions.query import SIDES, Holding, Order, Query
from sqlapriori.questions.resources import resources_with
from sqlapriori.store.record import Run
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Workspace

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow


@dataclass(frozen=True)
class ResultTable:
    """Rows in the database. Filtering, sorting and limiting give a new table, and run there too."""

    # Takes the keyword `resources`.
    _open: Callable[..., AbstractContextManager[Store]]
    _run: Run
    _suffix: str
    _order: Order = ()
    # Makes a scratch relation with the rows, where they are not stored under the suffix.
    _compute: Callable[[Store], Name] | None = None
    _query: Query = field(default_factory=Query)

    def where(self, column: str, operator: str, value: object) -> Self:
        """Keep the rows where, say, `"lift", ">=", 2`."""
        table = self._past_head()
        return replace(table, _query=table._query.where(column, operator, value))

    def containing(self, items: object, side: str | None = None) -> Self:
        """Keep the rows that hold all these items (or labels), on one side of a rule if given."""
        if side not in (None, *SIDES):
            raise UsageError(f"The side is antecedent or consequent; not {side!r}.")
        columns = (side,) if side else ("item", "partner", *SIDES, "items")
        blame = f"--{side or 'item'}"
        wanted = listed(items, "containing()")
        return self.holding(*(Holding(columns, (item,), blame) for item in wanted))

    def holding(self, *wanted: Holding) -> Self:
        table = self._past_head()
        query = table._query
        return replace(table, _query=replace(query, holding=(*query.holding, *wanted)))

    def cross_category(self) -> Self:
        """Keep the rules whose two sides share no category."""
        if not self._run.options.category:
            raise SqlAprioriError("--cross-category needs a result that was mined with --category.")
        return self.where("cross_category", "=", True)

    def sort(self, column: str, *, descending: bool = True) -> Self:
        """Sort by a column. The order so far breaks ties."""
        return replace(self._past_head(), _order=((column, descending), *self._order))

    def head(self, rows: int) -> Self:
        if not isinstance(rows, Integral) or rows < 0:
            raise UsageError(f"The number of rows cannot be {rows!r}.")
        limit = min(int(rows), 2**31 - 1 if self._query.limit is None else self._query.limit)
        return replace(self, _query=replace(self._query, limit=limit))

    @contextmanager
    def opened(self, resources: Resources | None = None) -> Iterator[Self]:
        """The same table for several reads, with one connection and its rows worked out once."""
        with self._open(resources=resources) as store:
            relation = self._relation(store)
            yield replace(self, _open=lambda **_: nullcontext(store), _compute=lambda _: relation)

    @property
    def columns(self) -> list[Column]:
        with self._open() as store:
            return Workspace(store.engine).columns(self._relation(store))

    def distinct_names(self) -> dict[str, str]:
        """What to show for each frequent item whose label another has too, by the item's text."""
        shape = self._run.shape
        if not shape.labelled:
            return {}
        with self._open() as store:
            if "_items" not in store.owned():
                return {}
            work, items = Workspace(store.engine), store.name("_items")
            if not shape.named:
                itemsets = store.name("_itemsets")
                items = work.view(
                    "names", "pipeline/names", items=items, itemsets=itemsets, shape=shape
                )
            rows = work.rows("questions/names", items=items)
        return {item_text(item): name for item, name in rows}

    def __len__(self) -> int:
        with self._open() as store:
            return int(store.engine.rows(self.select(store, counting=True))[0][0])

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """Each row as a dict. The database stays open until the last is read."""
        with self._open() as store:
            select = self.select(store)
            names = [column.name for column in store.engine.columns(select)]
            for row in store.engine.stream(select):
                yield dict(zip(names, row, strict=True))

    def to_arrow(self) -> "pyarrow.Table":
        with self._open() as store:
            return extract.to_arrow(store.engine, self.select(store))

    def to_polars(self) -> "polars.DataFrame":
        with self._open() as store:
            return extract.to_polars(store.engine, self.select(store))

    def to_pandas(self) -> "pandas.DataFrame":
        """A frame whose item columns hold plain lists."""
        with self._open() as store, _collector_paused():
            return extract.to_pandas(store.engine, self.select(store))

    def to_mlxtend(self) -> "pandas.DataFrame":
        """Itemsets or rules with mlxtend's column names, and frozensets of items."""
        with _collector_paused():
            return mlxtend.reshape(self.to_pandas(), self._run.options.by)

    def export(
        self, path: str | os.PathLike[str], format: str | None = None, **resources: Any
    ) -> int:
        """Write a .csv, .json, .jsonl, .parquet or .xlsx file. Gives the number of rows.

        `format` is for a file whose suffix names none. A failure leaves an older file as it was.
        `memory_limit`, `threads` and `temp_dir` take the place of the result's own.
        """
        format = export.format_of(Path(path), format)
        limits = resources_with(resources)
        with replacing(Path(path), self._run, self._open) as draft, self.opened(limits) as table:
            if format == "xlsx":
                export.check_worksheet(table.__len__)
            with table._open() as store:
                return export.write(store.engine, table.select(store), draft, format)

    def select(self, store: Store, *, counting: bool = False) -> str:
        """The query behind this table, in the engine's dialect."""
        relation = self._relation(store)
        query = self._shortest(store, relation)
        return query.select(store, self._run.options, relation, None if counting else self._order)

    def _shortest(self, store: Store, relation: Name) -> Query:
        """Where the shortest itemsets come first and fill the limit, no longer ones are made."""
        if self._query.limit and self._order[:1] == (("length", False),):
            for length in (1, 2):
                query = self._query.where("length", "<=", length)
                ((rows,),) = store.engine.rows(
                    query.select(store, self._run.options, relation, None)
                )
                if rows == query.limit:
                    return query
        return self._query

    def _relation(self, store: Store) -> Name:
        return self._compute(store) if self._compute else store.name(self._suffix)

    def _past_head(self) -> Self:
        """What follows `head` applies to the rows that it kept."""
        if self._query.limit is None:
            return self

        def kept(store: Store) -> Name:
            return store.engine.create_scratch_view("head", self.select(store))

        return replace(self, _compute=kept, _query=Query())

    def _repr_html_(self) -> str:
        from sqlapriori.questions.html.notebook import table_html

        with self.opened() as table:
            return table_html(table)

    def __repr__(self) -> str:
        return f"<sqlapriori result table {self._suffix!r}>"


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Python would search the millions of new lists for garbage, over and over."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
