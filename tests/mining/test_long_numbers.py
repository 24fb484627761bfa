"""PostgreSQL's own ways to pair and project give the result of brute force."""

import random

import pytest

from sqlapriori.mining import tuning
from tests import oracle
from tests.mining.test_brute_force import shop
from tests.reading import itemsets_of

NO_SHARING = {"ITEMS_PER_FIELD": 10**6}
FEW = NO_SHARING | {"FIELDS_PER_PARTNER": 2}
SHARING = {"FEW_FIELDS": 7, "FIELD_LOAD": 100}
# The constants, whether some items then share fields, and what counts the other pairs.
WAYS = {
    "a field each": (NO_SHARING | {"FIELDS_PER_PARTNER": 100}, False, set()),
    "few, sorted": (FEW, False, {"sorted_tails"}),
    "few, stacked": (FEW | {"STACKS_PAY_FROM": 0}, False, {"stacks"}),
    "shared, sorted": (SHARING, True, {"sorted_tails"}),
    "shared, batches": (SHARING | {"STACKS_PAY_FROM": 0, "PAIRS_PER_BATCH": 999}, True, {"stacks"}),
}


@pytest.mark.parametrize("scale", [1, 10**12])
@pytest.mark.parametrize("way", WAYS)
def test_pairs_with_groups_weights_repeats_and_a_giant(
    postgres_site, steps, monkeypatch, way, scale
):
    constants, shared, others = WAYS[way]
    for name, value in (constants | {"LONG_BASKET": 30}).items():
        monkeypatch.setattr(tuning, name, value)
    chance, rows, stores = random.Random(1), [], {1: [], 2: []}
    for store, repeated in stores.items():
        # Repeats give an item that is not frequent one of the lowest codes.
        data = [*shop(store, count=900, items=50 + 20 * store), list(range(60)), [99] * 300 + [1]]
        for tid, basket in enumerate(data):
            times = chance.randint(1, 3)
            rows += [(store, tid, item, times * scale) for item in basket]
            repeated += [basket] * times
    postgres_site.create("sales", dict.fromkeys(["store", "tid", "item", "times"], "BIGINT"), rows)
    options = {"by": "store", "weight": "times", "max_length": 2, "rules": False}
    result = postgres_site.mine(min_count=10 * scale, **options)
    assert bool(steps["long_numbers"]["fields"].shared) == shared
    assert steps.keys() & {"stacks", "sorted_tails"} == others
    assert "giants" in steps
    for store, repeated in stores.items():
        expected = oracle.itemsets(repeated, 10, max_length=2)
        found = itemsets_of(result.itemsets.where("store", "=", store))
        assert found == {items: count * scale for items, count in expected.items()}


def test_a_shared_field_holds_more_than_any_one_item(postgres_site, steps, monkeypatch):
    """Each count has two digits, and the fields' sums have three or four."""
    monkeypatch.setattr(tuning, "FEW_FIELDS", 2)
    monkeypatch.setattr(tuning, "FIELD_LOAD", 10**6)
    chance = random.Random(2)
    data = [chance.sample(range(40), 30) for _ in range(99)]
    result = postgres_site.mine(data, min_count=55, max_length=2, rules=False)
    assert steps["long_numbers"]["fields"].shared == 2
    assert itemsets_of(result.itemsets) == oracle.itemsets(data, 55, max_length=2)


@pytest.mark.parametrize("per_word", [0, 600, 10**6], ids=["bit strings", "both", "lists"])
def test_baskets_of_every_length_are_projected(postgres_site, steps, monkeypatch, per_word):
    monkeypatch.setattr(tuning, "STRING_PER_WORD", per_word)
    chance = random.Random(3)
    data = [chance.sample(range(60), size) for size in range(1, 45)]
    data += [[first, first + 1, first + 2] for first in range(100, 250, 3)] * 8
    data += [[item] for item in range(60)] * 8
    result = postgres_site.mine(data, min_count=8, max_length=3, rules=False)
    assert ("project_bit_strings" in steps, "project" in steps) == (per_word < 10**6, per_word > 0)
    assert itemsets_of(result.itemsets) == oracle.itemsets(data, 8, max_length=3)
