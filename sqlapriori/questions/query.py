"""Which rows of a result table the reader wants, and the SELECT that gives them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import NamedTuple

from sqlapriori.core.errors import SqlAprioriError, UsageError, did_you_mean
from sqlapriori.core.kinds import item_text
from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name, Sql
from sqlapriori.questions.naming import meant
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Workspace

OPERATORS = (">=", "<=", "!=", "=", ">", "<")
SIDES = ("antecedent", "consequent")
# A rule has no such columns, but can be filtered and sorted as if it had.
_LENGTHS = {"length": SIDES, "antecedent_length": SIDES[:1], "consequent_length": SIDES[1:]}

Order = tuple[tuple[str, bool], ...]

# By `rank`, after every column before it: those say whose ranking it is.
BY_RANK: Order = (("..rank", False),)


class Comparison(NamedTuple):
    column: str
    operator: str
    value: object


class Holding(NamedTuple):
    """One of the items is in one of the columns. An unknown item is an error with that blame."""

    columns: tuple[str, ...]
    items: tuple[object, ...]
    blame: str


@dataclass(frozen=True)
class Query:
    comparisons: tuple[Comparison, ...] = ()
    holding: tuple[Holding, ...] = ()
    limit: int | None = None

    def select(self, store: Store, options: Options, relation: Name, order: Order | None) -> str:
        """The rows in that order or, with none, their number."""
        work = Workspace(store.engine)
        kinds = {column.name: column.kind for column in work.columns(relation)}
        if order and order[-1:] == BY_RANK:
            leading = [*kinds][: [*kinds].index("rank") + 1]
            order = (*order[:-1], *((name, False) for name in leading))
        conditions = [
            (term(name, kinds), Sql(operator), operand(name, kinds, value))
            for name, operator, value in self.comparisons
        ]
        holding = [
            (_present(columns, kinds), meant(store, options, items, blame) or (None,))
            for columns, items, blame in self.holding
        ]
        return work.render(
            "questions/select",
            relation=relation,
            comparisons=conditions,
            holding=holding,
            order=[(term(name, kinds), descending) for name, descending in order or ()],
            limit=self.limit,
            counting=order is None,
        )

    def where(self, column: str, operator: str, value: object) -> "Query":
        if operator not in OPERATORS:
            raise UsageError(f"The operator is one of {', '.join(OPERATORS)}; not {operator!r}.")
        return replace(self, comparisons=(*self.comparisons, Comparison(column, operator, value)))


def term(name: str, kinds: Mapping[str, str]) -> Name | list[Name]:
    """A column, or the lists whose lengths add up to it."""
    if name in kinds:
        return Name(name)
    if name in _LENGTHS and set(SIDES) <= set(kinds):
        return [Name(side) for side in _LENGTHS[name]]
    raise _no_column(name, kinds)


def operand(column: str, kinds: Mapping[str, str], value: object) -> object:
    """A value in a form that every engine compares with the column."""
    kind = kinds.get(column, "integer")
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


def _present(columns: tuple[str, ...], kinds: Mapping[str, str]) -> dict[Name, bool]:
    """Those of the columns that the table has, each with whether it holds lists."""
    if present := {Name(name): kinds[name] == "list" for name in columns if name in kinds}:
        return present
    raise _no_column(columns[-1], kinds)


def _no_column(name: str, kinds: Mapping[str, str]) -> SqlAprioriError:
    return SqlAprioriError(
        f"There is no column {name!r}.{did_you_mean(name, kinds)} "
        f"The columns are: {', '.join(kinds)}."
    )
