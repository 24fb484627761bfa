"""Rows as a table for people to read."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Number

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sqlapriori.cli.common import printable
from sqlapriori.core.options import item_text
from sqlapriori.store.layout import MEASURES

_SHARES = ("support", "confidence")
_COUNTS = ("baskets", "itemsets", "rules")
# Any other number is the user's own, an item or an id, and is never rounded.
_ROUNDED = (*MEASURES, "value")
# In a pipe there is no screen to fit, and a wrapped row is hard to grep.
_UNLIMITED_WIDTH = 100_000


def show_rows(rows: Iterable[Mapping[str, object]], columns: Sequence[str]) -> None:
    """Print these columns. Where items have labels, the labels stand in for them."""
    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        numeric = any(isinstance(_labelled(row, column), Number) for row in rows)
        table.add_column(
            Text(printable(column)),
            justify="right" if numeric else "left",
            no_wrap=numeric,
            overflow="fold",
        )
    for row in rows:
        table.add_row(*(Text(_cell(column, _labelled(row, column))) for column in columns))
    console = Console()
    if not console.is_terminal:
        console.width = _UNLIMITED_WIDTH
    console.print(table)


def _labelled(row: Mapping[str, object], column: str) -> object:
    label = {"items": "labels", "item": "label"}.get(column, f"{column}_labels")
    return row.get(label, row[column])


def _cell(column: str, value: object) -> str:
    match value:
        case None:
            return ""
        case list():
            return ", ".join(printable(item_text(item)) for item in value)
        case float() if column in _SHARES:
            return f"{value:.2%}" if value >= 0.001 else f"{value * 100:.2g}%"
        case float() if column == "p_value":
            # Zero is what a double makes of anything smaller.
            return f"{value:.2g}" if value else "<1e-300"
        case float() if column in _ROUNDED:
            return f"{value:,.2f}" if abs(value) >= 0.1 or value == 0 else f"{value:.2g}"
        case int() if column.endswith("count") or column in _COUNTS:
            return f"{value:,}"
    return printable(item_text(value))
