"""Match what the reader names to what a result stores."""

from collections.abc import Collection, Sequence

from sqlapriori.core.options import Options, item_text
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Column
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.items import find_items


def spelled(store: Store, items: Sequence[object]) -> list[str]:
    """Items as the engine spells them. Python spells a blob or a time, say, differently."""
    work, stored = Workspace(store.engine), store.name("_items")
    spellings: dict[object, str] = {}
    if not all(isinstance(item, str) for item in items) and (
        item_column(work, stored).kind not in ("text", "integer")
    ):
        rows = store.engine.stream(work.render("questions/spellings", items=stored))
        spellings = {_hashable(item): text for item, text in rows if item in items}
    return [spellings.get(_hashable(item), item_text(item)) for item in items]


def meant(
    store: Store, options: Options, items: Sequence[object], blame: str
) -> list[tuple[str, ...]]:
    """For each item or label, the stored items that it stands for. An unknown one is an error."""
    work = Workspace(store.engine)
    return [
        find_items(work, store.name("_items"), bool(options.label), [name], blame)
        for name in spelled(store, items)
    ]


def item_column(work: Workspace, relation: Name) -> Column:
    return next(column for column in work.columns(relation) if column.name == "item")


def key_names(options: Options, taken: Collection[str] = ()) -> dict[int, Name]:
    """What to call the columns of a basket's key, by their number.

    A key that is also the group is shown once, as the group. Baskets that have no key column
    are known by their number.
    """
    keys = dict(enumerate(options.transaction or ("basket",), 1))
    shown = {key: name for key, name in keys.items() if name != options.by} or {1: "basket"}
    return {
        key: Name(f"basket_{name}" if name.lower() in taken else name)
        for key, name in shown.items()
    }


def _hashable(item: object) -> object:
    return bytes(item) if isinstance(item, bytearray) else item
