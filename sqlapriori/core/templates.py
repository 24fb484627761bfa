"""Render the templates in sql/. Every value is quoted by its type, so none can be forgotten."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from jinja2 import (
    Environment,
    FileSystemBytecodeCache,
    FileSystemLoader,
    StrictUndefined,
    Undefined,
)
from markupsafe import Markup

from sqlapriori.core.errors import UsageError
from sqlapriori.core.version import __version__

_PACKAGE = Path(__file__).parents[1]
# A wheel holds sql/ inside the package; a checkout holds it beside the package.
SQL_FOLDER = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"

Sql = Markup
"""Text that is already SQL, and goes into a template as it is."""


@dataclass(frozen=True, init=False)
class Name:
    """An identifier, possibly qualified."""

    parts: tuple[str, ...]

    def __init__(self, *parts: str) -> None:
        object.__setattr__(self, "parts", parts)

    @property
    def last(self) -> str:
        return self.parts[-1]

    def sibling(self, last: str) -> Self:
        return type(self)(*self.parts[:-1], last)

    def __str__(self) -> str:
        return ".".join(self.parts)


def _quote_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _quote_text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


@dataclass(frozen=True)
class Dialect:
    """How one engine spells names and text, and how it gets DuckDB's SQL translated."""

    name: str = "duckdb"
    quote_name: Callable[[str], str] = _quote_name
    quote_text: Callable[[str], str] = _quote_text
    translate: Callable[[str], str] = str

    def quote(self, value: object) -> Sql:
        """A value as SQL. A tuple or list becomes its members, separated by commas."""
        match value:
            case Markup():
                return value
            case None:
                return Sql("NULL")
            case bool():
                return Sql("TRUE" if value else "FALSE")
            case int():
                return Sql(value)
            case float():
                # A bare 0.009 would be a decimal; thresholds are defined in double precision.
                return Sql(self.translate(f"CAST('{value!r}' AS DOUBLE)"))
            case str() if "\0" in value:
                raise UsageError(f"{value!r} holds a NUL character, which SQL text cannot.")
            case str():
                return Sql(self.quote_text(value))
            case Name():
                return Sql(".".join(map(self.quote_name, value.parts)))
            case tuple() | list():
                return Sql(", ".join(map(self.quote, value)))
            case Undefined():
                return Sql(str(value))
        raise TypeError(f"no SQL spelling for {value!r}")

    def render(self, template: str, values: Mapping[str, object]) -> str:
        """The engine's own file of that name if it has one, else the common file, translated."""
        own, file = SQL_FOLDER / "engines" / self.name, f"{template}.sql"
        if (own / file).is_file():
            return _environment(self, own).get_template(file).render(values).strip()
        common = _environment(DUCKDB, own).get_template(file)
        return self.translate(common.render(values).strip())


DUCKDB = Dialect()


def numbered(stem: str, count: int) -> Sql:
    """`numbered("p.item", 2)` is `p.item_1, p.item_2`."""
    return Sql(", ".join(f"{stem}_{number}" for number in range(1, count + 1)))


def _compiled_templates(dialect: Dialect) -> FileSystemBytecodeCache | None:
    """Compiling the templates takes as long as a small run, so keep them beside our bytecode."""
    folder = _PACKAGE / "__pycache__"
    if not os.access(folder, os.W_OK):
        return None
    return FileSystemBytecodeCache(str(folder), f"{dialect.name}-{__version__}-%s.jinja")


@cache
def _environment(dialect: Dialect, own: Path) -> Environment:
    """An engine's own folder is searched first, also for the macros that a template imports."""
    environment = Environment(
        loader=FileSystemLoader([own, SQL_FOLDER]),
        undefined=StrictUndefined,
        finalize=dialect.quote,
        # Makes the output of a macro count as SQL rather than as text to be quoted.
        autoescape=True,
        auto_reload=False,
        bytecode_cache=_compiled_templates(dialect),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["numbered"] = numbered
    return environment
