"""The round values that a run may choose, and how large a result it aims for."""

from bisect import bisect_left
from decimal import Decimal

_PERCENTS = (
    *(
        Decimal(step).scaleb(power)
        for power in range(-9, 1)
        for step in ("1", "1.5", "2", "3", "5", "7")
    ),
    *range(10, 90, 5),
    *range(90, 100),
    *("99.5", "99.9", "100"),
)
SUPPORTS = tuple(float(Decimal(percent) / 100) for percent in _PERCENTS)
CONFIDENCES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)

# At any confidence, so that `derive-rules` cannot run into a refusal either.
MOST_RULES = 500_000
# Pairs of frequent pairs that share their rarer item: the work of pass 3.
MOST_JOINS = 2_000_000
# Fewer baskets than this show nothing. A table that is small itself may go down to 1%.
FEWEST_BASKETS = 10
SMALL_TABLE_SUPPORT = 0.01
# Below this, a large table gives little more to act on for much more work.
USUAL_LOWEST_SUPPORT = 0.0001
# A run that finds fewer pairs there goes lower.
ENOUGH_PAIRS = 1000
# Where no items go together, rare pairs are only noise, and mislead. This many common ones stay.
PAIRS_BY_CHANCE = 200
# At a threshold this low, long itemsets come from baskets that repeat, and the length is capped.
LONG_TAIL_SUPPORT, LONG_TAIL_BASKETS = 0.01, 2 * FEWEST_BASKETS
CAPPED_LENGTH = 3


def supports_from(lowest: float) -> tuple[float, ...]:
    return SUPPORTS[bisect_left(SUPPORTS, lowest) :]


def is_long_tail(support: float, baskets: int) -> bool:
    return support < LONG_TAIL_SUPPORT or support * baskets <= LONG_TAIL_BASKETS


def most_rules(length: int) -> int:
    """Of an itemset this long. A single item counts as one, to bound the itemsets as well."""
    return max(1, (1 << length) - 2)
