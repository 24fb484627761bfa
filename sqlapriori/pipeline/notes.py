"""Say why a result is empty or smaller than expected, and what would change that."""

from collections.abc import Callable, Sequence

from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.core.wording import counted
from sqlapriori.mining import limits
from sqlapriori.mining.encode.gather import gather
from sqlapriori.mining.level import Lattice
from sqlapriori.mining.rules.derive import Rules
from sqlapriori.store.record import Run
from sqlapriori.workspace.items import about_unknown, described

# Below this, one basket is enough to reach the lowest support that a run chooses.
_TINY = 100
_ALL_CHANCE = "No rule is clearly above chance: in this data, no items go together."


def no_baskets(about_source: Sequence[str], options: Options) -> str:
    """An error, since an empty result would take the place of a good one."""
    which = " that meet --where" if options.where else ""
    which += f"{' and have' if which else ' with'} a --weight above 0" if options.weight else ""
    return " ".join([f"The source has no baskets{which}, so nothing was stored.", *about_source])


def about_itemsets(lattice: Lattice, groups: Name, options: Options, chosen: bool) -> list[str]:
    work, thresholds = lattice.work, lattice.thresholds
    notes = []
    if options.exclude:
        lines = lattice.gathered.lines
        items = described(work, lattice.gathered.items, lines)
        notes += about_unknown(work, items, lines.labelled, options.exclude, "--exclude")
    if chosen and thresholds.transactions < _TINY:
        notes.append(
            f"With only {counted(thresholds.transactions, 'basket')}, a rule may well be chance."
        )
    if not lattice.levels[0].table.rows and not (options.top_k and lattice.singles.rows):
        notes.append(_no_frequent_item(lattice))
    if not lattice.pairs and options.max_length != 1 and (options.rules or options.top_k):
        notes.append("No pair of items is frequent, so there are no rules.")
    if limits.may_be_cut_short(lattice, options):
        notes.append(
            f"Stopped at --max-length {options.max_length}: longer itemsets may be frequent too."
        )
    if not (options.table or options.query) and work.engine.has.files:
        notes += [
            f"Items kept apart that differ only in letter case, width or a last full stop: "
            f"{count:,}, such as {one!r} and {other!r}."
            for count, one, other in work.rows("pipeline/lookalikes", items=lattice.gathered.items)
        ]
    if options.by:
        barren, baskets = work.row("pipeline/barren_groups", groups=groups)
        if barren:
            notes.append(
                f"{barren:,} of {thresholds.table.rows:,} groups, with {baskets:,} baskets, "
                f"have no frequent itemset at --min-count {options.min_count}."
            )
    return notes


def about_rules(rules: Rules, run: Run, way_out: Callable[[float | None], str | None]) -> list[str]:
    """`way_out` gives the advice on thresholds, from the confidence of the best rule there is."""
    best, options = rules.best_confidence, run.options
    if rules.table.rows:
        telling = "min_confidence" in run.chosen and run.transactions >= _TINY
        return [_ALL_CHANCE] if telling and not rules.findings.rows else []
    for option, count in rules.named_counts.items():
        if not count:
            return [f"The items of --{option} are all excluded."]
        if count < run.min_count:
            return [
                f"No item of --{option} is frequent: a rule about one needs a run with "
                f"--min-count {count} or less, and no --min-support."
            ]
    if best is None:
        if options.max_length == 1:
            return ["A rule needs two items, and --max-length is 1."]
        if options.antecedent or options.consequent:
            return ["No frequent itemset fits --antecedent and --consequent. Lower the threshold."]
        return list(filter(None, [way_out(None)]))
    if options.min_confidence and best < options.min_confidence:
        return [
            f"No rule reaches --min-confidence {options.min_confidence:g}. "
            f"The best has {best:.1%}. {way_out(best)}"
        ]
    filters = ("min_lift", "min_customers", "antecedent", "consequent", "containing", "significant")
    given = ", ".join(f"--{name.replace('_', '-')}" for name in filters if getattr(options, name))
    return [f"No rule that reaches --min-confidence also meets {given}."]


def _no_frequent_item(lattice: Lattice) -> str:
    work, gathered = lattice.work, lattice.gathered
    items = (gather(work, gathered.tally) if gathered.codes.floored else gathered).items
    found = work.rows("pipeline/commonest_item", items=items, thresholds=lattice.thresholds.table)
    if not found:
        return "The baskets hold no item that may be mined."
    ((count, baskets),) = found
    return (
        f"No item is frequent: the commonest reaches {count:,}/{baskets:,} baskets "
        f"({count / baskets:.1%})."
    )
