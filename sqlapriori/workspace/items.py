"""Items as the user knows them: by their labels, and by the names given in options."""

from collections.abc import Sequence

from sqlapriori.core.errors import SqlAprioriError, did_you_mean
from sqlapriori.core.templates import Name
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines


def described(work: Workspace, items: Name, lines: Lines) -> Name:
    """A table of items, with their labels and categories if the source has any."""
    if not lines.described:
        return items
    return work.view("described", "workspace/described", items=items, lines=lines)


def find_items(
    work: Workspace, items: Name, labelled: bool, names: Sequence[str], option: str | None
) -> tuple[str, ...]:
    """The items, as text, that the names stand for: an item itself, or else all with that label.

    An unknown name is an error that blames `option`; with no option it is passed over.
    """
    if not names:
        return ()
    known = work.rows("workspace/find_items", items=items, labelled=labelled, names=names)
    found: list[str] = []
    for name in names:
        meant = [item for item, _ in known if item == name]
        meant = meant or sorted(item for item, label in known if label == name)
        if option and not meant:
            every = work.rows("workspace/find_items", items=items, labelled=labelled, names=())
            near = did_you_mean(name, {text for row in every for text in row})
            raise SqlAprioriError(f"{option}: the data has no item {name!r}.{near}")
        found += meant
    return tuple(dict.fromkeys(found))
