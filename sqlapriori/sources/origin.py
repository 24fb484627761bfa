"""What every reader gives: a relation with the user's own columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Column

# Columns of our own beside the user's. The templates in sql/sources/ know them by name.
OWN_PREFIX = "sqlapriori_"
# With several files, the column that says which one a row is from.
FILENAME = "filename"


@dataclass(frozen=True)
class Origin:
    relation: Name
    columns: tuple[Column, ...]
    description: str
    # A stored table can be read twice. Anything else may be slow, or differ the second time.
    stable: bool = False
    # Whether every read gives the rows in one order, as a file or a frame does.
    ordered: bool = False
    # From a text file: a column is text even where it holds numbers.
    untyped: bool = False
    # Whether `sqlapriori_blank` marks rows that are no data, such as a file's empty lines.
    has_blanks: bool = False
    # Whether `sqlapriori_file` numbers the files that the rows are from.
    several_files: bool = False
    # The layout, if the reader found it and has listed each row's items in the last column.
    listed_as: str | None = None
    # The layout that the format is made for.
    usual_layout: str | None = None
    # What the reader found out, as the options that would say so.
    inferred: tuple[str, ...] = ()
    # A table of `item` and `label`, if the file itself names its items.
    labels: Name | None = None
    # Columns that the options take from lookups and expressions. Nothing is inferred from them.
    added: tuple[Column, ...] = ()
    # The columns that some file lacks, each with the name of such a file.
    missing: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    files: tuple[str, ...] = ()


def users_columns(columns: list[Column]) -> tuple[Column, ...]:
    return tuple(column for column in columns if not column.name.startswith(OWN_PREFIX))
