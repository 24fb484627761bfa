"""Random baskets, every algorithm and the options together, against brute force."""

import random
from collections import defaultdict

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.stats import fisher_exact

from sqlapriori.core.options import ALGORITHMS
from tests import oracle
from tests.reading import itemsets_of, rules_of

ITEMS = st.integers(0, 7)
BASKETS = st.lists(st.lists(ITEMS, max_size=7), min_size=4, max_size=25).filter(any)
# Either side of a base-16 digit, a word of 63 bits and a block of words.
WEIGHTS = st.sampled_from([0, 1, 2, 15, 16, 17, 62, 63, 64, 255, 256, 257, 1008, 4096])


def shop(seed, count=60, items=8):
    """Baskets with patterns in them, so that there are long itemsets and strong rules."""
    chance = random.Random(seed)
    patterns = [chance.sample(range(items), chance.randint(2, 4)) for _ in range(items // 2)]
    return [
        [item for item in chance.choice(patterns) if chance.random() < 0.9]
        + chance.choices(range(items), k=chance.randint(0, 3))
        for _ in range(count)
    ]


@settings(max_examples=8)
@given(data=BASKETS, min_count=st.integers(1, 4), confidence=st.sampled_from([0, 0.5, 0.75, 1]))
def test_all_six_algorithms_give_the_same_tables(site, data, min_count, confidence):
    site.load(data)
    frequent = oracle.itemsets(data, min_count)
    for algorithm in ALGORITHMS:
        result = site.mine(min_count=min_count, min_confidence=confidence, algorithm=algorithm)
        assert result.transactions == len(data)
        assert itemsets_of(result.itemsets) == frequent, algorithm
        assert rules_of(result.rules) == oracle.rules(frequent, confidence), algorithm


@pytest.mark.every_engine
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_algorithm_on_each_engine(site, algorithm):
    data = shop(1)
    result = site.mine(data, min_count=8, algorithm=algorithm, rules=False)
    assert itemsets_of(result.itemsets) == oracle.itemsets(data, 8)


@given(data=BASKETS, min_count=st.integers(1, 4), max_length=st.sampled_from([None, 1, 2, 3]))
def test_borders_and_condensed_itemsets(site, data, min_count, max_length):
    check_condensed(site, data, min_count, max_length)


@pytest.mark.every_engine
def test_borders_and_condensed_itemsets_on_each_engine(site):
    check_condensed(site, shop(2), 6, None)


def check_condensed(site, data, min_count, max_length):
    result = site.mine(data, min_count=min_count, max_length=max_length, rules=False)
    frequent = oracle.itemsets(data, min_count, max_length=max_length)
    assert itemsets_of(result.closed) == oracle.closed(frequent)
    assert itemsets_of(result.maximal) == oracle.maximal(frequent)
    assert itemsets_of(result.generators) == oracle.generators(frequent, len(data))
    border = oracle.negative_border(frequent, data, max_length)
    assert set(itemsets_of(result.negative_border)) == border


@given(
    weighted=st.lists(
        st.tuples(st.lists(ITEMS, min_size=1, max_size=7), WEIGHTS), min_size=1, max_size=30
    ),
    support=st.sampled_from([0.001, 0.1, 0.3]),
    algorithm=st.sampled_from(("packed", "packed", *ALGORITHMS)),
)
def test_a_weight_is_a_repeated_basket(site, weighted, support, algorithm):
    assume(any(weight for _, weight in weighted))
    rows = [(tid, item, weight) for tid, (basket, weight) in enumerate(weighted) for item in basket]
    site.create("sales", {"tid": "INTEGER", "item": "INTEGER", "times": "INTEGER"}, rows)
    result = site.mine(weight="times", min_support=support, algorithm=algorithm, rules=False)
    data = [basket for basket, weight in weighted for _ in range(weight)]
    assert result.transactions == len(data)
    assert itemsets_of(result.itemsets) == oracle.itemsets(data, min_support=support)


@pytest.mark.parametrize("rows", [62, 63, 64, 126, 127, 1008, 1009, 2100])
def test_distinct_rows_across_word_and_block_boundaries(site, rows):
    # Item 99 is the rarest, so it is the root of all `rows` distinct baskets.
    sets = list(oracle.subsets(range(14), 2, 5))
    data = [[99, *basket] for basket in random.Random(rows).sample(sets, rows)]
    data += [[item] for item in range(14)] * rows
    result = site.mine(data, min_count=2, rules=False)
    assert itemsets_of(result.itemsets) == oracle.itemsets(data, 2)


@pytest.mark.parametrize("items", [62, 63, 64, 65, 130, 400])
@pytest.mark.parametrize("min_count", [2, 12])
def test_item_counts_around_one_word(site, items, min_count):
    data = shop(items, count=items * 8, items=items) + [[item] for item in range(items)]
    result = site.mine(data, min_count=min_count, rules=False)
    assert itemsets_of(result.itemsets) == oracle.itemsets(data, min_count)


@given(data=BASKETS, k=st.integers(1, 30), algorithm=st.sampled_from(["packed", "apriori", "setm"]))
def test_top_k(site, data, k, algorithm):
    result = site.mine(data, top_k=k, algorithm=algorithm)
    assert itemsets_of(result.itemsets) == oracle.top(data, k)
    assert rules_of(result.rules) == oracle.rules(oracle.top(data, k))


@pytest.mark.every_engine
def test_top_k_beyond_the_commonest_items(site):
    data = [[item] for item in range(40)] * 9 + [[50, 51, 52]] * 3 + [[0, 1], [2, 3]] * 2
    assert itemsets_of(site.mine(data, top_k=2, rules=False).itemsets) == oracle.top(data, 2)


def expected_rules(data, frequent, options):
    found = oracle.rules(frequent, options["min_confidence"])
    if options.get("non_redundant"):
        found = oracle.non_redundant(found, frequent)
    found = {
        (left, right): (both, a, c)
        for (left, right), (both, a, c) in found.items()
        if set(left) <= set(options.get("antecedent") or left)
        and set(right) <= set(options.get("consequent") or right)
        and set(left + right) & set(options.get("containing") or left)
        and len(right) <= (options.get("max_consequent") or len(right))
        and both * len(data) / (a * c) >= (options.get("min_lift") or 0)
    }
    if not options.get("significant"):
        return found, {}
    p_values = {
        rule: fisher_exact([[x, a - x], [c - x, len(data) - a - c + x]], "greater").pvalue
        for rule, (x, a, c) in found.items()
    }
    kept = {}
    for rank, rule in enumerate(sorted(found, key=p_values.get)):
        if p_values[rule] > options["significant"] / (len(found) - rank):
            break
        kept[rule] = found[rule]
    return kept, p_values


def check_options(site, stores, options):
    """Mine several stores at once, with weights and values, and check each against brute force."""
    chance = random.Random(0)
    rows, lines = [], defaultdict(list)
    for store, data in stores.items():
        for tid, basket in enumerate(data):
            weight = chance.randint(1, 3)
            sold = [(item, chance.randint(1, 400) / 4) for item in basket or [None]]
            rows += [(store, tid, item, weight, price) for item, price in sold]
            lines[store] += [sold] * weight
    types = {
        "store": "TEXT",
        "tid": "INTEGER",
        "item": "INTEGER",
        "times": "INTEGER",
        "price": "DOUBLE",
    }
    site.create("sales", types, rows)
    result = site.mine(by="store", weight="times", value="price", **options)
    itemsets, rules, groups = list(result.itemsets), list(result.rules), list(result.groups)

    allowed = set(range(8)) - set(options.get("exclude", ()))
    if options.get("antecedent") and options.get("consequent"):
        allowed &= {*options["antecedent"], *options["consequent"]}
    for store, sold in lines.items():
        data = [[item for item, _ in basket if item in allowed] for basket in sold]
        frequent = oracle.itemsets(data, 5, options["min_support"])
        own = [row for row in itemsets if row["store"] == store]
        assert itemsets_of(own) == frequent
        values = {
            itemset: sum(
                price
                for basket, items in zip(sold, data, strict=True)
                if set(itemset) <= set(items)
                for item, price in basket
                if item in itemset
            )
            for itemset in frequent
        }
        assert {tuple(row["items"]): row["value"] for row in own} == values
        (group,) = [row for row in groups if row["store"] == store]
        assert (group["transactions"], group["itemsets"]) == (len(data), len(frequent))

        expected, p_values = expected_rules(data, frequent, options)
        own = [row for row in rules if row["store"] == store]
        assert rules_of(own) == expected
        for row in own:
            left, right = tuple(row["antecedent"]), tuple(row["consequent"])
            assert row["value"] == values[tuple(sorted(left + right))]
            if p_values:
                assert row["p_value"] == pytest.approx(p_values[left, right], rel=1e-6)
    return len(rules)


def some_items(most):
    return st.lists(ITEMS, max_size=most, unique=True)


@settings(max_examples=25)
@given(
    seed=st.integers(0, 1000),
    options=st.fixed_dictionaries(
        {
            "min_support": st.sampled_from([0.02, 0.1]),
            "min_confidence": st.sampled_from([0, 0.4, 0.7]),
        },
        optional={
            "exclude": some_items(2),
            "antecedent": some_items(6),
            "consequent": some_items(4),
            "containing": some_items(2),
            "max_consequent": st.integers(1, 2),
            "min_lift": st.sampled_from([1, 1.5]),
            "non_redundant": st.booleans(),
            "significant": st.sampled_from([0.05, 0.9]),
            "algorithm": st.sampled_from(ALGORITHMS),
        },
    ),
)
def test_options_combine(site, seed, options):
    stores = {"north": [*shop(seed), list(range(8))], "south": shop(seed + 1, 30), None: [[1, 2]]}
    check_options(site, stores, options)


@pytest.mark.every_engine
def test_options_combine_on_each_engine(site):
    options = {
        "min_support": 0.05,
        "min_confidence": 0.3,
        "exclude": [7],
        "antecedent": [0, 1, 2, 3, 4],
        "consequent": [2, 3, 4, 5, 6],
        "containing": [1, 2, 3],
        "min_lift": 1,
        "non_redundant": True,
        "significant": 0.05,
    }
    assert check_options(site, {"north": shop(3), None: shop(4, 30)}, options) > 0
