"""Match what the reader names to what a result stores."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from sqlapriori.core.errors import UsageError
from sqlapriori.core.kinds import item_text, many
from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.sources.frames import is_frame
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.items import about_unknown, find_items, item_column


def is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | bytearray | Mapping)


def listed(items: object, asker: str) -> tuple[object, ...]:
    """One item or several. Taken as a list, a frame would give the names of its columns."""
    if is_frame(items) or any(map(is_collection, names := many(items))):
        raise UsageError(
            f"{asker} takes an item or one list of items, not a frame or a list of lists. "
            "Give one column of the frame, or ask for each list in turn."
        )
    return names


def spelled(store: Store, items: Sequence[object]) -> list[str]:
    """Items as the engine spells them. Python spells a blob or a time, say, differently."""
    work, stored = Workspace(store.engine), store.name("_items")
    # An Arrow array gives scalars of its own.
    items = [item.as_py() if hasattr(item, "as_py") else item for item in items]
    spellings: dict[object, str] = {}
    if not all(isinstance(item, str) for item in items) and (
        item_column(work, stored).kind not in ("text", "integer")
    ):
        rows = store.engine.stream(work.render("questions/spellings", items=stored))
        spellings = {_hashable(item): text for item, text in rows if item in items}
    return [spellings.get(_hashable(item), item_text(item)) for item in items if item is not None]


def meant(
    store: Store, options: Options, items: Sequence[object], blame: str | None
) -> tuple[str, ...]:
    """The stored items that these items or labels stand for.

    An unknown one is an error that starts with `blame`; with none, it is passed over.
    """
    work, names = Workspace(store.engine), spelled(store, items)
    return find_items(work, store.name("_items"), bool(options.label), names, blame)


def unknown(
    store: Store, options: Options, items: Sequence[object], blame: str | None
) -> list[str]:
    """A note on each item or label that the run never saw."""
    work, names = Workspace(store.engine), spelled(store, items)
    return about_unknown(work, store.name("_items"), bool(options.label), names, blame)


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
