"""Rows of a stored result, or worked out from one, read only when asked."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sqlapriori.core.errors import SqlAprioriError, UsageError, did_you_mean
from sqlapriori.core.options import item_text, many
from sqlapriori.core.templates import Name, Sql
from sqlapriori.engines import extract
from sqlapriori.engines.base import Column
from sqlapriori.questions import export, mlxtend
from sqlapriori.questions.destination import replacing
from sqlapriori.questions.naming import meant
from sqlapriori.store.record import Run
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Workspace

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

OPERATORS = (">=", "<=", "!=", "=", ">", "<")
_SIDES = ("antecedent", "consequent")
# A rule has no such columns, but can be filtered and sorted as if it had.
_LENGTHS = {"length": _SIDES, "antecedent_length": _SIDES[:1], "consequent_length": _SIDES[1:]}


@dataclass(frozen=True)
class ResultTable:
    """Rows in the database. Filtering, sorting and limiting give a new table, and run there too."""

    _open: Callable[[], AbstractContextManager[Store]]
    _run: Run
    _suffix: str
    _order: tuple[tuple[str, bool], ...] = ()
    # Makes a scratch relation with the rows, where they are not stored under the suffix.
    _compute: Callable[[Store], Name] | None = None
    _comparisons: tuple[tuple[str, str, object], ...] = ()
    _holding: tuple[tuple[tuple[str, ...], object], ...] = ()
    _limit: int | None = None

    def where(self, column: str, operator: str, value: object) -> Self:
        """Keep the rows where, say, `"lift", ">=", 2`."""
        if operator not in OPERATORS:
            raise UsageError(f"The operator is one of {', '.join(OPERATORS)}; not {operator!r}.")
        table = self._past_head()
        return replace(table, _comparisons=(*table._comparisons, (column, operator, value)))

    def containing(self, items: object, side: str | None = None) -> Self:
        """Keep the rows that hold all these items (or labels), on one side of a rule if given."""
        if side not in (None, *_SIDES):
            raise UsageError(f"The side is antecedent or consequent; not {side!r}.")
        sides = (side,) if side else (*_SIDES, "items")
        table = self._past_head()
        return replace(table, _holding=(*table._holding, *((sides, item) for item in many(items))))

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
        return replace(
            self, _limit=min(int(rows), 2**31 - 1 if self._limit is None else self._limit)
        )

    @contextmanager
    def opened(self) -> Iterator[Self]:
        """The same table for several reads, with one connection and its rows worked out once."""
        with self._open() as store:
            relation = self._relation(store)
            yield replace(self, _open=lambda: nullcontext(store), _compute=lambda _: relation)

    @property
    def columns(self) -> list[Column]:
        with self._open() as store:
            return Workspace(store.engine).columns(self._relation(store))

    def distinct_names(self) -> dict[str, str]:
        """What to show for each frequent item whose label another has too, by the item's text."""
        if not self._run.shape.named:
            return {}
        with self._open() as store:
            if "_items" not in store.owned():
                return {}
            rows = Workspace(store.engine).rows("questions/names", items=store.name("_items"))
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
        with self._open() as store:
            return extract.to_pandas(store.engine, self.select(store))

    def to_mlxtend(self) -> "pandas.DataFrame":
        """Itemsets or rules with mlxtend's column names, and frozensets of items."""
        return mlxtend.reshape(self.to_pandas(), self._run.options.by)

    def export(self, path: str | os.PathLike[str], format: str | None = None) -> int:
        """Write a .csv, .json, .jsonl, .parquet or .xlsx file. Gives the number of rows.

        `format` is for a file whose suffix names none. A failure leaves an older file as it was.
        """
        format = export.format_of(Path(path), format)
        with replacing(Path(path), self._run) as draft, self.opened() as table:
            if format == "xlsx":
                export.check_worksheet(table.__len__)
            with table._open() as store:
                return export.write(store.engine, table.select(store), draft, format)

    def select(self, store: Store, *, counting: bool = False) -> str:
        """The query behind this table, in the engine's dialect."""
        work, relation = Workspace(store.engine), self._relation(store)
        kinds = {column.name: column.kind for column in work.columns(relation)}

        def column(name: str) -> Name:
            if name in kinds:
                return Name(name)
            raise SqlAprioriError(
                f"There is no column {name!r}.{did_you_mean(name, kinds)} "
                f"The columns are: {', '.join(kinds)}."
            )

        def term(name: str) -> Name | list[Name]:
            if name in _LENGTHS and name not in kinds and set(_SIDES) <= set(kinds):
                return [Name(side) for side in _LENGTHS[name]]
            return column(name)

        return work.render(
            "questions/select",
            relation=relation,
            comparisons=[
                (term(name), Sql(operator), _operand(name, kinds.get(name, "integer"), value))
                for name, operator, value in self._comparisons
            ],
            holding=[
                (
                    [Name(side) for side in sides if side in kinds] or [column(sides[-1])],
                    meant(store, self._run.options, [item], _option_for(sides))[0],
                )
                for sides, item in self._holding
            ],
            order=[(term(name), descending) for name, descending in self._order],
            limit=self._limit,
            counting=counting,
        )

    def _relation(self, store: Store) -> Name:
        return self._compute(store) if self._compute else store.name(self._suffix)

    def _past_head(self) -> Self:
        """What follows `head` applies to the rows that it kept."""
        if self._limit is None:
            return self

        def kept(store: Store) -> Name:
            return store.engine.create_scratch_view("head", self.select(store))

        return replace(self, _compute=kept, _comparisons=(), _holding=(), _limit=None)

    def _repr_html_(self) -> str:
        from sqlapriori.questions.html.notebook import table_html

        with self.opened() as table:
            return table_html(table)

    def __repr__(self) -> str:
        return f"<sqlapriori result table {self._suffix!r}>"


def _option_for(sides: tuple[str, ...]) -> str:
    return f"--{sides[0]}" if len(sides) == 1 else "--item"


def _operand(column: str, kind: str, value: object) -> object:
    """A value in a form that every engine compares with a column of this kind."""
    if value is None:
        return None
    if kind == "list":
        raise SqlAprioriError(f"{column} holds items. Filter by them with --item, or containing().")
    if kind not in ("integer", "fraction"):
        return item_text(value)
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    text = str(value).strip()
    try:
        # Written with an exponent, a percentage is rounded once: 0.9% is exactly 0.009.
        return int(text) if text.lstrip("-").isdigit() else float(text.replace("%", "e-2"))
    except ValueError:
        raise UsageError(f"{column} holds numbers, and {value!r} is not one.") from None
