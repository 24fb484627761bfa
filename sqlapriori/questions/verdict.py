"""Say which method won the holdout test, or that chance may explain the difference."""

import math
from collections.abc import Sequence
from statistics import NormalDist

from sqlapriori.core.wording import share
from sqlapriori.engines.base import Row

CONTENDERS = ("rules", "pairs", "bestsellers")
EVALUATION_COLUMNS = (
    "method",
    "baskets",
    "k",
    "hit_rate",
    "hit_rate_low",
    "hit_rate_high",
    "coverage",
)
LEVEL = 0.05
Z = NormalDist().inv_cdf(1 - LEVEL / 2)


def verdict(outcomes: Sequence[Row], k: int) -> str:
    """`outcomes` are rows of (turns, each contender's hits, the baskets that had just that)."""
    weights = [int(row[-1]) for row in outcomes]
    scores = {
        name: [row[index] / row[0] for row in outcomes] for index, name in enumerate(CONTENDERS, 1)
    }
    rates = {name: _sum(weights, scores[name]) / sum(weights) for name in CONTENDERS}
    first, second, third = sorted(CONTENDERS, key=lambda name: -rates[name])

    def beats(one: str, other: str) -> bool:
        differences = [a - b for a, b in zip(scores[one], scores[other], strict=True)]
        # Bonferroni, as any two of the three could have come out first and last.
        return paired_p_value(weights, differences) < LEVEL / math.comb(len(CONTENDERS), 2)

    best, runner_up, last = (f"{name} ({share(rates[name])})" for name in (first, second, third))
    measure = (
        f"at having the hidden item among the first {k:,} offers"
        if k > 1
        else "at offering the hidden item first"
    )
    if beats(first, second) and beats(first, third):
        return (
            f"The method {best} won {measure}: it beat {runner_up} and {last} by more than chance."
        )
    if beats(first, third):
        return (
            f"The method {best} beat {last} {measure}; its lead over {runner_up} is within chance."
        )
    if beats(first, second):
        return (
            f"The method {best} beat {runner_up} {measure}; its lead over {last} is within chance."
        )
    return (
        f"No method won {measure}: the lead of {best} over {runner_up} and {last} is within chance."
    )


def paired_p_value(weights: Sequence[int], differences: Sequence[float]) -> float:
    """Two-sided, that each basket's difference could as well have had the other sign."""
    variance = _sum(weights, [difference**2 for difference in differences])
    return math.erfc(abs(_sum(weights, differences)) / math.sqrt(2 * variance)) if variance else 1.0


def _sum(weights: Sequence[int], values: Sequence[float]) -> float:
    return math.fsum(weight * value for weight, value in zip(weights, values, strict=True))
