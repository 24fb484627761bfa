"""The errors that users see. Each message names the cause and the way out."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType


class SqlAprioriError(Exception):
    """A run or a read failed. The command line exits with status 1."""


class UsageError(SqlAprioriError):
    """The options are wrong whatever the data holds. The command line exits with status 2."""


class EngineError(SqlAprioriError):
    """The database refused or failed a statement."""


class TooManyResultsError(SqlAprioriError):
    """The itemsets or rules would number more than `max_results`."""

    def __init__(self, what: str, limit: int, remedies: str) -> None:
        super().__init__(
            f"This run would give more than {limit:,} {what}, so nothing was stored. "
            f"{remedies}; or raise --max-results."
        )

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return SqlAprioriError, (str(self),)


def did_you_mean(wanted: str, known: Iterable[str]) -> str:
    """A sentence offering the names nearest to `wanted`, or nothing."""
    by_folded = {name.casefold(): name for name in known}
    folded = wanted.casefold()
    near = get_close_matches(folded, by_folded, n=3)
    near += [name for name in by_folded if folded in name and name not in near][:3]
    return f" Did you mean {', '.join(repr(by_folded[name]) for name in near)}?" if near else ""


def optional_import(module: str, purpose: str, extra: str | None = None) -> ModuleType:
    """Import a package that sqlapriori does not install by default."""
    try:
        return import_module(module)
    except ImportError as error:
        remedy = (
            f'sqlapriori\'s {extra!r} extra (in its folder: pip install ".[{extra}]")'
            if extra
            else f"the {module} package (pip install {module})"
        )
        raise SqlAprioriError(f"{purpose} needs {remedy}.") from error
