"""Say why a result is empty or smaller than expected, and what would change that."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import ROUND_DOWN, Context

from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.mining import limits, top_k
from sqlapriori.mining.level import Lattice
from sqlapriori.mining.rules.derive import Rules
from sqlapriori.mining.thresholds import Thresholds


def no_baskets(about_source: Sequence[str], options: Options) -> str:
    """An error, since an empty result would take the place of a good one."""
    which = " that meet --where" if options.where else ""
    which += f"{' and have' if which else ' with'} a --weight above 0" if options.weight else ""
    return " ".join([f"The source has no baskets{which}, so nothing was stored.", *about_source])


def about_itemsets(lattice: Lattice, groups: Name, options: Options) -> list[str]:
    work, thresholds = lattice.work, lattice.thresholds
    notes = []
    if not lattice.singles.rows:
        notes.append(_no_frequent_item(lattice, options))
    paired = len(lattice.levels) > 1 and lattice.levels[1].table.rows
    if not paired and options.max_length != 1 and (options.rules or options.top_k):
        notes.append(_no_frequent_pair(lattice, options))
    if limits.may_be_cut_short(lattice, options):
        notes.append(
            f"Stopped at --max-length {options.max_length}: longer itemsets may be frequent too."
        )
    if options.by:
        barren, baskets = work.row("pipeline/barren_groups", groups=groups)
        if barren:
            notes.append(
                f"{barren:,} of {thresholds.table.rows:,} groups, with {baskets:,} baskets, "
                f"have no frequent itemset at --min-count {options.min_count}."
            )
    return notes


def about_rules(rules: Rules, options: Options, min_count: int) -> list[str]:
    best = rules.best_confidence
    if rules.table.rows:
        return []
    for option, count in rules.named_counts.items():
        if not count:
            return [f"The items of --{option} are all excluded."]
        if count < min_count:
            return [
                f"No item of --{option} is frequent: a rule about one needs a run with "
                f"--min-count {count} or less, and no --min-support."
            ]
    if best is None:
        if options.max_length == 1:
            return ["A rule needs two items, and --max-length is 1."]
        if options.antecedent or options.consequent:
            return ["No frequent itemset fits --antecedent and --consequent. Lower the threshold."]
        return []
    if best < options.min_confidence:
        return [
            f"No rule reaches --min-confidence {options.min_confidence:g}. "
            f"The best has {best:.1%}: try --min-confidence {_rounded_down(best)}."
        ]
    filters = ("min_lift", "antecedent", "consequent", "containing", "significant")
    given = ", ".join(f"--{name.replace('_', '-')}" for name in filters if getattr(options, name))
    return [f"No rule that reaches --min-confidence also meets {given}."]


def _no_frequent_item(lattice: Lattice, options: Options) -> str:
    found = lattice.work.rows(
        "pipeline/commonest_item", items=lattice.gathered.items, thresholds=lattice.thresholds.table
    )
    if not found:
        return "The baskets hold no item that may be mined."
    ((count, baskets),) = found
    return (
        f"No item is frequent: the commonest reaches {count:,}/{baskets:,} baskets "
        f"({count / baskets:.1%}). Try {_threshold(count, baskets, options)}."
    )


def _no_frequent_pair(lattice: Lattice, options: Options) -> str:
    work, gathered = lattice.work, lattice.gathered
    anything = Thresholds.given(work, gathered, replace(options, min_support=None, min_count=1))
    pairs = top_k.pairs_of_commonest(work, gathered, anything, 1)
    if not pairs or not pairs.rows:
        return "No basket holds two items that could make a rule, at any threshold."
    count, _ = work.row("mining/peak", counts=pairs)
    way = (
        f"--min-count {count}" if options.by else _threshold(count, anything.transactions, options)
    )
    return f"No pair of items is frequent, so there are no rules. There is one at {way}."


def _threshold(count: int, baskets: int, options: Options) -> str:
    ways = []
    if options.min_support and count / baskets < options.min_support:
        ways.append(f"--min-support {_rounded_down(count / baskets)}")
    if options.min_count and count < options.min_count:
        ways.append(f"--min-count {count}")
    return " ".join(ways) or f"--min-count {count}"


def _rounded_down(fraction: float) -> str:
    return format(Context(prec=2, rounding=ROUND_DOWN).create_decimal(repr(fraction)), "f")
