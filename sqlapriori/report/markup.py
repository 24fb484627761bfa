"""Render the HTML templates in this folder. Every value is escaped."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sqlapriori.core.options import item_text

FOLDER = Path(__file__).parent
_COUNTS = (
    *("count", "min_count", "transactions", "itemsets"),
    *("length", "rank", "k", "candidates", "frequent"),
)
_SHARES = ("support", "confidence")


class Cell(NamedTuple):
    text: str
    numeric: bool = False


class Grid(NamedTuple):
    """Rows as text, for the macro in grid.html."""

    header: list[Cell]
    rows: list[list[Cell]]


def grid(rows: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> Grid:
    """These columns of the rows. Where items have labels, the labels stand in for them."""
    cells = [[_cell(column, labelled(row, column)) for column in columns] for row in rows]
    header = [
        Cell(column, any(row[index].numeric for row in cells))
        for index, column in enumerate(columns)
    ]
    return Grid(header, cells)


def labelled(row: Mapping[str, Any], column: str) -> Any:
    return row.get("labels" if column == "items" else f"{column}_labels", row[column])


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def _cell(column: str, value: object) -> Cell:
    match value:
        case None:
            return Cell("")
        case list():
            return Cell(", ".join(map(item_text, value)))
        case int() if column in _COUNTS:
            return Cell(f"{value:,}", True)
        case float() if column in _SHARES:
            return Cell(f"{value:.2%}" if value >= 0.001 else f"{value * 100:.2g}%", True)
        case float() if column == "p_value":
            return Cell(f"{value:.2g}" if value else "< 1e-300", True)
        case int() | float() | Decimal() if column in ("lift", "value", "seconds"):
            return Cell(f"{value:,.2f}", True)
    return Cell(item_text(value))


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(FOLDER),
        undefined=StrictUndefined,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["counted"] = _counted
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
