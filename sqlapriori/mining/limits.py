"""Refuse a run that would give too many results, as early as that is certain."""

from math import comb

from sqlapriori.core.errors import TooManyResultsError
from sqlapriori.core.options import Options
from sqlapriori.mining.candidates import apriori_gen
from sqlapriori.mining.level import Lattice
from sqlapriori.workspace import Table

# Past this many rows, finding out whether any candidate survives pruning costs a whole pass.
_CHEAP_JOIN = 200_000


def refuse_over(itemsets: int, options: Options) -> None:
    if itemsets > options.max_results:
        remedies = f"{_fewer_itemsets(options)}, or set --max-length"
        raise TooManyResultsError("itemsets", options.max_results, remedies)


def too_many_rules(options: Options, limit: int, what: str = "rules") -> TooManyResultsError:
    remedies = (
        f"{_fewer_itemsets(options)}, raise --min-confidence, "
        "set --max-consequent or --max-length, or give --no-rules"
    )
    return TooManyResultsError(what, limit, remedies)


def _fewer_itemsets(options: Options) -> str:
    if options.top_k:
        return "Lower --top-k"
    if options.by:
        return "Raise --min-count (which decides in small groups) or --min-support"
    return "Raise --min-support or --min-count"


def check_found(lattice: Lattice, in_this_pass: int, options: Options) -> None:
    # Under --top-k the threshold may still rise, and take itemsets away again.
    if not options.top_k:
        refuse_over(lattice.size + in_this_pass, options)


def check_basket(lattice: Lattice, items: int, options: Options) -> None:
    """Every subset of a basket that is frequent by itself is frequent."""
    subsets = _subsets(items, 1, options.max_length or items)
    if subsets > options.max_results and not lattice.kin:
        rising = _rising(lattice, options)
        if not (rising and rising.rows):
            refuse_over(subsets, options)


def look_ahead(lattice: Lattice, options: Options) -> None:
    """Count itemsets and rules that are certain to come, with the bound of Max-Miner (1998)."""
    level = lattice.levels[-1]
    if 3 ** min(level.largest_class, 64) <= options.max_results:
        return
    classes = lattice.work.rows(
        "mining/look_ahead",
        k=level.k,
        kin=lattice.kin,
        rising=_rising(lattice, options),
        level=level.table,
        previous=lattice.levels[-2].table if level.k > 1 else None,
        thresholds=lattice.thresholds.table,
    )
    room = options.max_length - level.k + 1 if options.max_length else level.largest_class
    to_come = sum(alike * _subsets(together, 2, room) for together, _, alike in classes)
    refuse_over(to_come if options.top_k else lattice.size + to_come, options)
    if options.rules and not _rules_are_narrowed(options):
        certain = sum(alike * _exact_rules(min(items, room)) for _, items, alike in classes)
        if certain > options.max_results:
            raise too_many_rules(options, options.max_results)


def may_be_cut_short(lattice: Lattice, options: Options) -> bool:
    """Whether --max-length ended the run while there were still candidates."""
    last = lattice.levels[-1]
    return last.k == options.max_length and (last.joined > _CHEAP_JOIN or any(apriori_gen(last)))


def _rising(lattice: Lattice, options: Options) -> Table | None:
    """Under --top-k, the groups in which nothing is certain yet."""
    if not options.top_k:
        return None
    return lattice.work.table(
        "rising",
        "mining/rising",
        top_k=options.top_k,
        found=[level.table for level in lattice.levels[1:]],
        level=lattice.levels[-1].table,
        thresholds=lattice.thresholds.table,
    )


def _rules_are_narrowed(options: Options) -> bool:
    return bool(
        options.min_lift
        or options.max_consequent
        or options.antecedent
        or options.consequent
        or options.containing
        or options.non_redundant
        or options.significant
    )


def _subsets(items: int, smallest: int, largest: int) -> int:
    # Sizes up to 64 already give more subsets than any limit allows.
    return sum(comb(items, size) for size in range(smallest, min(items, largest, 64) + 1))


def _exact_rules(items: int) -> int:
    """Among items that always come together, any two disjoint sets make a rule that holds."""
    items = min(items, 64)
    return int(3**items - 2 ** (items + 1) + 1)
