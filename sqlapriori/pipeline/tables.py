"""Turn the levels of codes into the tables that a result stores."""

from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import AS_WRITTEN, Definition
from sqlapriori.mining.level import Lattice
from sqlapriori.mining.rules.mined import Mined
from sqlapriori.store import layout
from sqlapriori.store.layout import Shape
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Table, Workspace
from sqlapriori.workspace.items import described


def decode(lattice: Lattice, options: Options) -> Mined:
    work, gathered, shape = lattice.work, lattice.gathered, Shape.of(options)
    # Where nothing reads the itemsets again, they go straight to their stored table.
    make = work.table if options.rules or gathered.lines.described else work.view
    itemsets = make("itemsets", "pipeline/decode", levels=lattice.levels)
    groups = work.table(
        "groups",
        "pipeline/stored_groups",
        thresholds=lattice.thresholds.table,
        segments=gathered.tally.segments,
        levels=lattice.levels,
    )
    items, names = described(work, gathered.items, gathered.lines), None
    if gathered.lines.described:
        names = work.table("names", "pipeline/names", items=items, itemsets=itemsets, shape=shape)
        itemsets = _with_names(work, itemsets, len(lattice.levels), names, shape)
    sparing = groups if gathered.tally.spares_rare_items else None
    values = {"items": items, "names": names, "shape": shape, "thresholds": sparing}
    items = work.view("items", "pipeline/stored_items", **values)
    kin = lattice.kin and work.view("kin", "pipeline/stored_kin", kin=lattice.kin)
    return Mined(items, itemsets, groups, shape, kin)


def _with_names(work: Workspace, itemsets: Name, longest: int, names: Name, shape: Shape) -> Table:
    named = None
    for k in range(1, longest + 1):
        values = {"itemsets": itemsets, "k": k, "names": names, "shape": shape}
        named = work.extend(named, "itemsets", "pipeline/described_itemsets", AS_WRITTEN, **values)
    assert named
    work.drop(itemsets)
    return named


def itemset_relations(
    store: Store, lattice: Lattice, mined: Mined, options: Options
) -> list[Definition]:
    tables = [
        layout.table(store, "_groups", table=mined.groups),
        layout.table(store, "_items", table=mined.items),
        layout.table(store, "_itemsets", table=mined.itemsets),
    ]
    if lattice.kin:
        tables.append(layout.table(store, "_kin", table=mined.kin))
        tables.append(layout.table(store, "_ancestors", table=lattice.gathered.lines.related))
    longest = max((level.k for level in lattice.levels if level.table.rows), default=0)
    return [*tables, *layout.itemset_views(store, options, longest)]
