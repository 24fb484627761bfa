"""Choose the rules that a report holds, where a result has more than fit."""

from dataclasses import dataclass

from sqlapriori.core.templates import Name
from sqlapriori.store.record import Run
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Table, Workspace

# About 3 MB of the file, and few enough to filter between two keystrokes.
MOST_RULES = 80_000
# Lift alone would give variations on a few rare itemsets, and miss every common rule.
_ITEM_MEASURES = ("leverage", "lift", "confidence")
_OVERALL_SHARE = 64
_MOST_OF_EACH_ITEM = 50
# Rules are taken in the order of their places. An item's second best has place 2, and so on.
# Those of two items, which make up its own links, come once each item has its best five.
_OVERALL, _FIRST, _PAIRS = -1, 0, 6


@dataclass(frozen=True)
class Selection:
    """Some of the stored rules, and what the page may promise of them."""

    # A scratch view with the columns of P_rules.
    rules: Name
    overall_measures: tuple[str, ...]
    item_measures: tuple[str, ...]
    best_overall: int
    # How many of its best each item has, by each measure and in each group.
    best_of_each: int
    has_every_item: bool
    has_every_pair: bool


def select(store: Store, run: Run) -> Selection:
    work = Workspace(store.engine)
    stored = {name: store.name(f"_{name}") for name in ("rules", "groups", "itemsets")}
    scored = work.view("scored", "report/scored", shape=run.shape, **stored)
    (items,) = work.row("report/paired_items", **stored)
    each = min(_MOST_OF_EACH_ITEM, max(_PAIRS, MOST_RULES // max(1, items)))
    overall = max(1, MOST_RULES // _OVERALL_SHARE)
    overall_measures = (*_ITEM_MEASURES, "count", *(["value"] if run.options.value else []))

    def ranked(placed: Table | None, template: str, measure: str, **values: object) -> Table:
        values |= {"scored": scored, "measure": Name(measure), **stored}
        return work.extend(placed, "placed", f"report/{template}", **values)

    placed = ranked(None, "best_overall", "leverage", length=2, most=MOST_RULES, place=_PAIRS)
    for measure in overall_measures:
        placed = ranked(placed, "best_overall", measure, length=None, most=overall, place=_OVERALL)
    for measure in _ITEM_MEASURES:
        # Where room is short, one rule for every item comes before three for some.
        first = _FIRST if measure == _ITEM_MEASURES[0] else 1
        placed = ranked(placed, "best_of_items", measure, each=each, first=first)
    chosen = work.table("chosen", "report/chosen", placed=placed, most=MOST_RULES, **stored)
    (last,) = work.row("report/last_place", chosen=chosen)
    whole = last - 1 if chosen.rows == MOST_RULES else each
    view = stored | {"shape": run.shape, "tested": bool(run.options.significant), "rules": chosen}
    return Selection(
        work.view("held", "store/rules", ranked=False, **view),
        overall_measures,
        _ITEM_MEASURES,
        best_overall=overall,
        best_of_each=max(0, min(each, whole)),
        has_every_item=whole >= _FIRST,
        has_every_pair=whole >= _PAIRS,
    )
