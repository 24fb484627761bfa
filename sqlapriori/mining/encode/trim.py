"""Cut the baskets down to their frequent items."""

from dataclasses import dataclass

from sqlapriori.core.templates import Name
from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.mining.encode.baskets import Baskets, sizes_of
from sqlapriori.mining.level import Lattice
from sqlapriori.workspace import Table


@dataclass(frozen=True)
class Form:
    """What is done to the gathered baskets."""

    # Whether infrequent items are taken out.
    cut: bool = True
    sorted: bool = False
    # Whether equal baskets, which must be sorted, become one row with their total weight.
    merged: bool = False


AS_GATHERED = Form(cut=False)


def trim(lattice: Lattice, form: Form) -> Table:
    gathered, baskets = lattice.gathered, None
    template = "mining/encode/trim_words" if gathered.codes.head else "mining/encode/trim"
    for part in range(gathered.parts):
        baskets = lattice.work.extend(
            baskets,
            "baskets",
            template,
            AS_WRITTEN,
            gathered=gathered,
            singles=lattice.singles,
            width=lattice.width,
            form=form,
            part=part,
        )
    assert baskets
    return baskets


def baskets_in(lattice: Lattice, form: Form) -> Baskets:
    """The baskets in that form, measured, with the giants set aside."""
    work, gathered = lattice.work, lattice.gathered
    relation: Name
    if form == AS_GATHERED:
        relation = work.view("baskets", "mining/encode/untrimmed", gathered=gathered.baskets)
    else:
        relation = trim(lattice, form)
    sizes = sizes_of(work, relation)
    return Baskets(
        relation,
        form.sorted,
        weighted=any(size.weight != size.rows or size.heaviest > 1 for size in sizes),
        grouped=gathered.lines.grouped,
        width=lattice.width if form.cut else gathered.codes.width,
        roots=lattice.roots if form.cut else gathered.codes.width,
        sizes=sizes,
    ).without_giants(lattice.thresholds.lowest)
