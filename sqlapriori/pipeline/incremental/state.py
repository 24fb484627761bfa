"""What one incremental run leaves for the next. It is published with the result."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from sqlapriori.core.kinds import flag
from sqlapriori.core.options import ITEMSETS, OPTIONS, Options
from sqlapriori.core.templates import Name
from sqlapriori.core.version import __version__
from sqlapriori.engines.base import Definition
from sqlapriori.pipeline.incremental.settled import CannotAdd, Cut
from sqlapriori.store import layout, suffixes
from sqlapriori.store.record import new_run_id
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Table, Workspace
from sqlapriori.workspace.lines import Lines

# The rules are derived anew each time, and a change of source or --where shows in the lines.
_DECISIVE = (
    *("incremental", "layout", "transaction", "by", "weight", "taxonomy"),
    *(name for name, option in OPTIONS.items() if option.panel == ITEMSETS),
)
_TYPES, _VERSION = "a column's type", "the version of sqlapriori"


@dataclass(frozen=True)
class Reserve:
    """Every itemset of two or more items whose count may be above its group's bound.

    Unless its count `is_exact`, it is the most that it can be, and too low to be frequent.
    """

    # (transactions, bound), (item, number, count, eligible) and (items, count, is_exact).
    # The first two have a group_id within a run, and a segment once stored.
    groups: Name
    items: Name
    itemsets: Name


@dataclass(frozen=True)
class State:
    """The one row of `P__state`, and the tables beside it."""

    # What must stay the same, by the words for it in a note.
    settings: dict[str, str]
    # The thresholds that the last full run chose.
    chosen: dict[str, Any]
    cut: Cut
    open_lines: Name
    reserve: Reserve
    id: str = field(default_factory=new_run_id)

    @classmethod
    def read(cls, store: Store, settings: dict[str, str]) -> Self:
        if not store.owned().keys() >= set(suffixes.STATE):
            raise CannotAdd("no earlier run has left its state here")
        header = _header(store)
        for name, value in settings.items():
            if header["settings"].get(name) != value:
                raise CannotAdd(f"{name} has changed since the last run")
        _, open_lines, *reserve = map(store.name, suffixes.STATE)
        cut = Cut(**header["cut"])
        return cls(settings, header["chosen"], cut, open_lines, Reserve(*reserve), header["id"])

    def check_still_stored(self, store: Store) -> None:
        """Where there are no snapshots, its tables could have been read from two runs."""
        if _header(store)["id"] != self.id:
            raise CannotAdd("another run has replaced the result meanwhile")

    def definitions(self, store: Store, segments: Table | None) -> list[Definition]:
        header = {"settings": self.settings, "chosen": self.chosen, "cut": asdict(self.cut)}
        templates = ("header", "open_lines", "groups", "items", "itemsets")
        values = {"header": json.dumps(header | {"id": self.id}), "segments": segments}
        return [
            layout.table(store, suffix, f"pipeline/incremental/stored/{name}", state=self, **values)
            for suffix, name in zip(suffixes.STATE, templates, strict=True)
        ]


def settings_of(work: Workspace, lines: Lines, options: Options) -> dict[str, str]:
    types = [
        column.type
        for column in work.columns(lines.relation)
        if column.name in ("item", "segment", "mark") or column.name.startswith("basket_")
    ]
    given = {flag(name): repr(getattr(options, name)) for name in _DECISIVE}
    return {_VERSION: __version__, **given, _TYPES: ", ".join(types)}


def _header(store: Store) -> Any:
    (text,) = Workspace(store.engine).row("store/copy", table=store.name("_state"))
    return json.loads(text)
