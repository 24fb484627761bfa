"""Run the loop from a low support, and after each pass raise it until the result fits."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from sqlapriori.core.options import DEFAULT_GROUP_COUNT, Options
from sqlapriori.mining.choice import scale
from sqlapriori.mining.choice.opening import Profile
from sqlapriori.mining.encode.gather import Gathered
from sqlapriori.mining.level import Lattice
from sqlapriori.mining.levelwise import all_frequent, apriori, first_pass
from sqlapriori.mining.passes import PassLog
from sqlapriori.mining.thresholds import Thresholds
from sqlapriori.workspace import Workspace

# The search keeps within the limit by itself, where the loop would refuse.
_NO_LIMIT = cast(int, math.inf)


def at_chosen_thresholds(
    work: Workspace, gathered: Gathered, options: Options, log: PassLog
) -> tuple[Lattice, Options]:
    """The itemsets, and the options that would give the same again."""
    totals = Thresholds.given(work, gathered, options)
    if not totals.transactions:
        return all_frequent(work, gathered, totals, options, log), options
    profile = Profile.of(work, gathered, totals)
    if options.by:
        large = profile.floor < scale.SMALL_TABLE_SUPPORT
        options = replace(options, min_count=scale.FEWEST_BASKETS if large else DEFAULT_GROUP_COUNT)
    support = profile.opening(scale.USUAL_LOWEST_SUPPORT, options.max_length)
    while True:
        lattice, chosen = _rising(
            work, gathered, replace(options, min_support=support), profile, log
        )
        sparse = (
            lattice.pairs < scale.ENOUGH_PAIRS
            and chosen.min_support == support
            and options.max_length != 1
        )
        if not sparse or (lower := profile.opening(support / 10, options.max_length)) >= support:
            break
        support = lower
        log.passes.clear()
    if profile.floor < scale.SMALL_TABLE_SUPPORT and _is_noise(lattice):
        chosen, _ = _raised(lattice, chosen, lambda sizes: sizes[1] <= scale.PAIRS_BY_CHANCE)
    if chosen.min_support != support:
        lattice.levels[0] = lattice.levels[0].at(lattice.thresholds)
    return lattice, chosen


def still_fits(lattice: Lattice, options: Options) -> bool:
    """Whether thresholds that were chosen for fewer rows give a result as small as a choice may."""
    return _rules([level.table.rows for level in lattice.levels], False) <= _limit(options)


def _limit(options: Options) -> int:
    return min(scale.MOST_RULES, options.max_results)


def _rising(
    work: Workspace, gathered: Gathered, options: Options, profile: Profile, log: PassLog
) -> tuple[Lattice, Options]:
    unlimited = replace(options, max_results=_NO_LIMIT)
    thresholds = Thresholds.given(work, gathered, options)
    lattice, counter = first_pass(work, gathered, thresholds, unlimited, log)
    for level in apriori(lattice, counter, unlimited, log):
        options = _fitted(lattice, options, profile)
        if options.max_length and options.max_length <= level.k:
            break
    options = _fitted(lattice, options, profile, finished=True)
    del lattice.levels[options.max_length or len(lattice.levels) :]
    del log.passes[len(lattice.levels) :]
    return lattice, options


def _fitted(
    lattice: Lattice, options: Options, profile: Profile, *, finished: bool = False
) -> Options:
    """The options under which these levels, and the next as far as they foretell it, fit."""
    assert options.min_support
    limit = _limit(options)
    levels = lattice.levels[: options.max_length]
    sizes = [level.table.rows for level in levels]
    goes_on = not finished and len(levels) != options.max_length
    supports = scale.supports_from(options.min_support)
    affordable = _affordable(lattice, supports) if goes_on and len(levels) == 2 else supports[0]
    if affordable == supports[0] and _rules(sizes, goes_on) <= limit:
        return options
    may_cap = not options.max_length and scale.is_long_tail(options.min_support, profile.baskets)
    if may_cap and len(levels) >= scale.CAPPED_LENGTH:
        return _fitted(lattice, replace(options, max_length=scale.CAPPED_LENGTH), profile)

    options = replace(options, min_support=affordable)
    options, sizes = _raised(lattice, options, lambda sizes: _rules(sizes, goes_on) <= limit)
    if _rules(sizes, goes_on) <= limit:
        return options
    # So many items are in every basket that no support would do.
    fitting = sum(_rules(sizes[: level.k], False) <= limit for level in levels)
    return replace(options, max_length=max(1, fitting))


def _raised(
    lattice: Lattice, options: Options, fits: Callable[[list[int]], bool]
) -> tuple[Options, list[int]]:
    """Raise the support until the levels' sizes fit, if they ever do. Gives those sizes too."""
    assert options.min_support
    work, levels = lattice.work, lattice.levels[: options.max_length]
    supports = scale.supports_from(options.min_support)
    rows = work.rows(
        "mining/choice/sizes",
        levels=[level.table for level in levels],
        thresholds=lattice.thresholds.table,
        supports=supports,
    )
    found = {(supports[step], k): int(size) for step, k, size in rows}
    for support in supports:
        if fits(sizes := [found.get((support, level.k), 0) for level in levels]):
            break
    options = replace(options, min_support=support)
    lattice.raise_to(Thresholds.given(work, lattice.gathered, options))
    return options, sizes


def _is_noise(lattice: Lattice) -> bool:
    """Whether there are many pairs, and none that is clearly above chance."""
    if lattice.pairs <= scale.PAIRS_BY_CHANCE:
        return False
    tables = {"singles": lattice.singles, "pairs": lattice.levels[1].table}
    (telling,) = lattice.work.row(
        "mining/choice/telling", thresholds=lattice.thresholds.table, **tables
    )
    return not telling


def _rules(sizes: Sequence[int], goes_on: bool) -> float:
    """The most rules that levels of these sizes give. A level to come grows as the last did."""
    rules = sum(size * scale.most_rules(k) for k, size in enumerate(sizes, 1))
    if goes_on and len(sizes) > 2 and sizes[-1]:
        return rules + sizes[-1] ** 2 / sizes[-2] * scale.most_rules(len(sizes) + 1)
    return rules


def _affordable(lattice: Lattice, supports: Sequence[float]) -> float:
    """The lowest of the supports at which pass 3 has few enough pairs to join."""
    singles, pairs = lattice.levels
    if math.comb(pairs.table.rows, 2) <= scale.MOST_JOINS:
        return supports[0]
    (too_low,) = lattice.work.row(
        "mining/choice/joins",
        singles=singles.table,
        pairs=pairs.table,
        thresholds=lattice.thresholds.table,
        supports=supports,
        most=scale.MOST_JOINS,
    )
    return supports[min(too_low, len(supports) - 1)]
