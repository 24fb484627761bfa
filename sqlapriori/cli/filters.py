"""Turn the reading commands' filters into a table's, and blame an error on the flag typed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from sqlapriori.cli.output import say
from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.kinds import flag
from sqlapriori.core.options import OPTIONS, RULE_OPTIONS

if TYPE_CHECKING:
    from sqlapriori import Result
    from sqlapriori.questions.table import ResultTable

_THRESHOLDS = ("min_support", "min_count", "min_confidence", "min_lift", "min_customers")
_LENGTHS = {
    "min_length": ("length", ">="),
    "max_length": ("length", "<="),
    "max_antecedent": ("antecedent_length", "<="),
    "max_consequent": ("consequent_length", "<="),
}
_CONDITIONS = {"conditions": "--filter", "where": "--where"}
_CONDITION = re.compile(r"\s*([^<>=!]+?)\s*(>=|<=|!=|=|>|<)=?\s*(\S+)\s*")
_FIRST_TO_LAST = ("items", "labels", "antecedent", "consequent", "rule", "p_value", "rank")


class Filters:
    """The comparisons among a command's arguments, checked before any work is done."""

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        # Each is the flag, a column, an operator and a value.
        self._comparisons: list[tuple[str, str, str, object]] = []
        for name, value in arguments.items():
            if value is None:
                continue
            if name in _THRESHOLDS:
                lowest = OPTIONS[name].kind.parse(name, value)
                self._comparisons.append((flag(name), name.removeprefix("min_"), ">=", lowest))
            elif name in _LENGTHS:
                self._comparisons.append((flag(name), *_LENGTHS[name], value))
            elif name in _CONDITIONS:
                self._comparisons += [_condition(_CONDITIONS[name], text) for text in value]

    def apply(
        self, result: "Result", table: "ResultTable", sort: str | None, ascending: bool | None
    ) -> "ResultTable":
        from sqlapriori.questions.query import operand, term

        if not (self._comparisons or sort):
            return table
        kinds = {column.name: column.kind for column in table.columns}
        for option, column, operator, value in self._comparisons:
            with _blaming(option):
                if column == "customers" and not result.run.options.customer:
                    raise SqlAprioriError("this result was mined without --customer.")
                term(column, kinds)
                operand(column, kinds, value)
            table = table.where(column, operator, value)
            _note_if_below_mined(result, f"min_{column}", value)
        if not sort:
            return table
        with _blaming("--sort"):
            term(sort, kinds)
        if ascending is None:
            ascending = sort in (*_FIRST_TO_LAST, result.run.options.by)
        return table.sort(sort, descending=not ascending)

    def shown(self, result: "Result", usual: Sequence[str], sort: str | None) -> list[str | None]:
        """The usual columns, and any other that the reader sorted or filtered by."""
        asked = (column for _, column, _, _ in self._comparisons)
        return [result.run.options.by, *usual, "value", "customers", *asked, sort]


def in_group(
    result: "Result", table: "ResultTable", group: str | None, column: str | None = None
) -> "ResultTable":
    """`column` holds the groups, where that is not the one that --by named."""
    if group is None:
        return table
    with _blaming("--group"), result.held():
        groups, by = result.groups, result.run.options.by or ""
        # Looked for first, as a column of numbers could not be compared with the word.
        without_value = group.upper() == "NULL" and len(groups.where(by, "=", None))
        is_text = groups.columns[0].kind == "text"
        if (is_text or not without_value) and len(groups.where(by, "=", group)):
            return table.where(column or by, "=", group)
        if without_value:
            return table.where(column or by, "=", None)
        known = ", ".join("NULL" if row[by] is None else str(row[by]) for row in groups.head(10))
        raise SqlAprioriError(f"no {by} is {group!r}. The groups include: {known}.")


@contextmanager
def _blaming(option: str) -> Iterator[None]:
    try:
        yield
    except SqlAprioriError as error:
        kind = UsageError if isinstance(error, UsageError) else SqlAprioriError
        raise kind(f"{option}: {error}") from error


def _condition(option: str, text: str) -> tuple[str, str, str, object]:
    if not (condition := _CONDITION.fullmatch(text)):
        raise UsageError(
            f"{option} takes one comparison, such as 'lift>=2'; not {text!r}. "
            "Repeat it for several."
        )
    return option, condition[1], condition[2], condition[3]


def _note_if_below_mined(result: "Result", option: str, value: object) -> None:
    """A filter cannot bring back what the run left out."""
    if option not in _THRESHOLDS or not isinstance(value, int | float):
        return
    mined = result.min_count if option == "min_count" else getattr(result.run.options, option)
    if mined and value < mined:
        way = "derive-rules" if option in RULE_OPTIONS else "run"
        say(
            f"Note: this result holds nothing below {flag(option)} {mined}. "
            f"For more: sqlapriori {way} {flag(option)} {value}"
        )
