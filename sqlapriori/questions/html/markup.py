"""Render HTML templates. Every value is escaped."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from numbers import Number
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sqlapriori.core.wording import cell, counted, labelled

_FOLDER = Path(__file__).parent


class Cell(NamedTuple):
    text: str
    numeric: bool = False


class Grid(NamedTuple):
    """Rows as text, for the macro in grid.html."""

    header: list[Cell]
    rows: list[list[Cell]]


def grid(
    rows: Iterable[Mapping[str, Any]], columns: Sequence[str], names: Mapping[str, str] = {}
) -> Grid:
    """These columns of the rows. Where items have labels, the labels stand in for them."""
    cells = [[_cell(column, labelled(row, column, names)) for column in columns] for row in rows]
    header = [
        Cell(column, any(row[index].numeric for row in cells))
        for index, column in enumerate(columns)
    ]
    return Grid(header, cells)


def render(template: str, folder: Path = _FOLDER, /, **values: object) -> str:
    """A template of this folder or another, from which it may import grid.html."""
    return _environment(folder).get_template(template).render(values)


def _cell(column: str, value: object) -> Cell:
    return Cell(cell(column, value), isinstance(value, Number))


@cache
def _environment(folder: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader([folder, _FOLDER]),
        undefined=StrictUndefined,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["counted"] = counted
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
