"""Baskets with known associations among distractions, for testing and measuring the findings."""

import random
from dataclasses import dataclass


@dataclass(frozen=True)
class Planted:
    baskets: list[list[str]]
    associations: list[frozenset[str]]


def planted(seed, count=6000, associations=12):
    """Pairs and triples among a long tail, two riders, two families of variants and a fluke."""
    chance = random.Random(seed)
    noise = [f"noise{rank}" for rank in range(300)]
    weights = [1 / (rank + 5) for rank in range(len(noise))]
    groups = [
        [f"planted{n}{part}" for part in "abc"[: 2 + (n % 4 == 0)]] for n in range(associations)
    ]
    rates = [chance.uniform(0.005, 0.02) for _ in groups]
    teacups, phones = ([f"{stem}{n}" for n in range(12)] for stem in ("teacup", "phone"))
    baskets = []
    for _ in range(count):
        large = chance.random() < 0.3
        basket = chance.choices(noise, weights, k=6 if large else 2)
        basket += [
            rider for rider in ("bag", "receipt") if chance.random() < (0.95 if large else 0.55)
        ]
        for group, rate in zip(groups, rates, strict=True):
            basket += (
                group if chance.random() < rate else [x for x in group if chance.random() < rate]
            )
        # Colours that are bought together, and models that each come with the one charger.
        basket += chance.sample(teacups, 4) if chance.random() < 0.06 else []
        basket += [chance.choice(phones), "charger"] if chance.random() < 0.06 else []
        baskets.append(basket)
    return Planted(baskets + [["fluke1", "fluke2"]] * 10, [frozenset(group) for group in groups])


def recovered(data, rules):
    """How many of the planted associations have one of these rules."""
    held = [{*rule["antecedent"], *rule["consequent"]} for rule in rules]
    return sum(any(items <= group for items in held) for group in data.associations)
