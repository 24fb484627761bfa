"""Rows as a table for people to read."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Number

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sqlapriori.cli.common import printable
from sqlapriori.core.wording import cell, labelled

# In a pipe there is no screen to fit, and a wrapped row is hard to grep.
_UNLIMITED_WIDTH = 100_000


def show_rows(
    rows: Iterable[Mapping[str, object]], columns: Sequence[str], names: Mapping[str, str] = {}
) -> None:
    """Print these columns. Where items have labels, the labels stand in for them."""
    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        numeric = any(isinstance(labelled(row, column), Number) for row in rows)
        table.add_column(
            Text(printable(column)),
            justify="right" if numeric else "left",
            no_wrap=numeric,
            overflow="fold",
        )
    for row in rows:
        table.add_row(
            *(Text(printable(cell(column, labelled(row, column, names)))) for column in columns)
        )
    console = Console()
    if not console.is_terminal:
        console.width = _UNLIMITED_WIDTH
    console.print(table)
