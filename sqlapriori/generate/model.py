"""The model behind the synthetic baskets: section 2.4.3 of Agrawal and Srikant, VLDB 1994."""

import math
from bisect import bisect
from dataclasses import dataclass
from itertools import accumulate
from numbers import Integral, Real
from random import Random

from sqlapriori.core.errors import UsageError
from sqlapriori.core.kinds import flag

# The paper's constants: the mean share of a pattern that comes from the one before it, and the
# mean and variance of the corruption levels.
_CORRELATION = 0.5
_CORRUPTION_MEAN, _CORRUPTION_VARIANCE = 0.5, 0.1
_QUANTILES = 4096

# A lane of baskets, and all the patterns, are held in memory. Items are 32-bit numbers.
_LARGEST = {
    "baskets": 10**15,
    "basket_size": 10_000,
    "pattern_size": 1000,
    "items": 2**31 - 1,
    "patterns": 1_000_000,
}


@dataclass(frozen=True)
class Pattern:
    """Items that tend to be bought together: the paper's "potentially large itemset"."""

    items: list[int]
    weight: float
    corruption: float


@dataclass(frozen=True)
class Model:
    baskets: int
    basket_size: float
    pattern_size: float
    items: int
    patterns: int
    seed: int

    def __post_init__(self) -> None:
        for name, largest in _LARGEST.items():
            value, is_mean = getattr(self, name), name.endswith("_size")
            is_number = isinstance(value, Real if is_mean else Integral)
            if not (is_number and 1 <= value <= largest):
                kind = "a number" if is_mean else "a whole number"
                raise UsageError(f"{flag(name)} must be {kind} from 1 to {largest:,}, not {value}.")
        for name in ("basket_size", "pattern_size"):
            if getattr(self, name) > self.items:
                raise UsageError(f"{flag(name)} is more than --items. Lower it, or raise --items.")

    def random(self, purpose: str) -> Random:
        return Random(f"{purpose} {self.seed}")

    def draw_patterns(self) -> list[Pattern]:
        random, sizes = self.random("patterns"), size_quantiles(self.pattern_size)
        patterns: list[Pattern] = []
        previous: list[int] = []
        for _ in range(self.patterns):
            size = min(random.choice(sizes), self.items)
            shared = round(size * random.expovariate(1 / _CORRELATION))
            items = set(random.sample(previous, min(shared, size, len(previous))))
            while len(items) < size:
                items.add(random.randrange(self.items))
            previous = sorted(items)
            corruption = random.gauss(_CORRUPTION_MEAN, math.sqrt(_CORRUPTION_VARIANCE))
            # At a level of 1 a pattern would never yield an item, and 0 has no logarithm.
            patterns.append(
                Pattern(previous, random.expovariate(1), min(0.99, max(1e-9, corruption)))
            )
        return patterns


def size_quantiles(mean: float) -> list[int]:
    """Equally likely sizes with this mean: Poisson, moved up by one so that none is 0."""
    rate = mean - 1
    if not rate:
        return [1]
    cumulative = list(
        accumulate(
            math.exp(k * math.log(rate) - rate - math.lgamma(k + 1))
            for k in range(math.ceil(2 * rate) + 20)
        )
    )
    return [1 + bisect(cumulative, (rank + 0.5) / _QUANTILES) for rank in range(_QUANTILES)]


def alias_table(weights: list[float]) -> list[tuple[float, int]]:
    """Walker's method: slot i stands for i with the given probability, else for the given index."""
    scale = len(weights) / sum(weights)
    shares = [weight * scale for weight in weights]
    others = list(range(len(weights)))
    light = [index for index, share in enumerate(shares) if share < 1]
    heavy = [index for index, share in enumerate(shares) if share >= 1]
    while light and heavy:
        slot, donor = light.pop(), heavy[-1]
        others[slot] = donor
        shares[donor] -= 1 - shares[slot]
        if shares[donor] < 1:
            light.append(heavy.pop())
    return list(zip(shares, others, strict=True))
