"""Items as the user knows them: by their labels, and by the names given in options."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Context, Decimal
from itertools import compress
from unicodedata import normalize

from sqlapriori.core.errors import SqlAprioriError, did_you_mean
from sqlapriori.core.templates import Name, Sql
from sqlapriori.engines.base import Column
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines

# With no more digits than every engine compares exactly.
_NUMBER = re.compile(r"\s*[+-]?(\d{1,19}(\.\d{0,18})?|\.\d{1,18})\s*", re.ASCII)
_MOST_NOTES = 5
_SPACES = str.maketrans("\xa0\u2007\u2009\u202f", "    ", "\u200b\ufeff")


def described(work: Workspace, items: Name, lines: Lines) -> Name:
    """A table of items, with their labels and categories if the source has any."""
    if not lines.described:
        return items
    return work.view("described", "workspace/described", items=items, lines=lines)


def find_items(
    work: Workspace, items: Name, labelled: bool, names: Sequence[str], option: str | None
) -> tuple[str, ...]:
    """The items, as text, that any of the names stands for.

    An unknown name is an error that blames `option`; with no option it is passed over.
    """
    found = meanings(work, items, labelled, names)
    if option and (unknown := [name for name in found if not found[name]]):
        raise SqlAprioriError(_no_such(work, items, labelled, unknown, option)[0])
    return tuple(dict.fromkeys(item for meant in found.values() for item in meant))


def about_unknown(
    work: Workspace, items: Name, labelled: bool, names: Sequence[str], option: str | None
) -> list[str]:
    """A note on each name that stands for no item."""
    found = meanings(work, items, labelled, names)
    return _no_such(work, items, labelled, [name for name in found if not found[name]], option)


def meanings(
    work: Workspace, items: Name, labelled: bool, names: Sequence[str]
) -> dict[str, tuple[str, ...]]:
    """For each name the items, as text, that the database holds equal to it.

    A label goes before those, unless an item is spelled just so.
    """
    if not names:
        return {}
    column = item_column(work, items)
    values = {name: _value(work, name, column) for name in names}
    values = {name: value for name, value in values.items() if value is not None}
    shape = {"items": items, "labelled": labelled, "names": names, "values": [*values.values()]}
    spelled, equal, by_label = set(), defaultdict(set), defaultdict(set)
    for item, label, matches in work.rows("workspace/find_items", **shape):
        spelled.add(item)
        by_label[label].add(item)
        for name in (item, *compress(values, matches or ())):
            equal[name].add(item)
    found = {
        name: tuple(sorted(equal[name] if name in spelled else by_label[name] or equal[name]))
        for name in names
    }
    # A name may be pasted from a text file, whose items were tidied as they were read.
    tidied = {name: normalize("NFC", name.translate(_SPACES)).strip(" ") for name in names}
    tidied = {name: tidy for name, tidy in tidied.items() if tidy != name and not found[name]}
    again = meanings(work, items, labelled, list(tidied.values()))
    return found | {name: again[tidy] for name, tidy in tidied.items()}


def item_column(work: Workspace, relation: Name) -> Column:
    return next(column for column in work.columns(relation) if column.name == "item")


def _value(work: Workspace, name: str, column: Column) -> str | Sql | None:
    """The constant to compare the column with, or None if the name is no value of its type."""
    if column.kind in ("integer", "fraction"):
        # As text it would be cast, and so 1.5 would find the integer 2.
        number = _NUMBER.fullmatch(name)
        return Sql(f"{Decimal(name).normalize(Context(prec=40)):f}") if number else None
    return name if column.kind == "text" or work.engine.reads_as(name, column.type) else None


def _no_such(
    work: Workspace, items: Name, labelled: bool, names: Sequence[str], option: str | None
) -> list[str]:
    if not names:
        return []
    every = work.rows("workspace/find_items", items=items, labelled=labelled, names=(), values=())
    known = {text for row in every for text in row if text}
    start = f"{option}: the" if option else "The"
    notes = [
        f"{start} data has no item {name!r}.{did_you_mean(name, known)}"
        for name in names[:_MOST_NOTES]
    ]
    if len(names) > _MOST_NOTES:
        notes.append(f"{start} data lacks {len(names) - _MOST_NOTES:,} more of the items named.")
    return notes
