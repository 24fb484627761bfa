"""Frequent itemsets and association rules, mined in SQL inside your database."""

from importlib import import_module
from typing import TYPE_CHECKING

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.progress import Pass, Progress
from sqlapriori.core.version import __version__

if TYPE_CHECKING:
    from sqlapriori.api import drop, list_results, load, mine
    from sqlapriori.api.result import Result

__all__ = [
    "Pass",
    "Progress",
    "Result",
    "SqlAprioriError",
    "UsageError",
    "__version__",
    "drop",
    "list_results",
    "load",
    "mine",
]


def __getattr__(name: str) -> object:
    # The API loads on first use, so that `sqlapriori --help` does not wait for DuckDB.
    if name in __all__:
        return getattr(import_module("sqlapriori.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
