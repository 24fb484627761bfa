"""Options beyond a threshold: small inputs with known results."""

import random

import pytest
from scipy.stats import fisher_exact

from sqlapriori import SqlAprioriError, UsageError, load
from sqlapriori.core.options import ALGORITHMS
from sqlapriori.core.progress import Progress
from tests import oracle
from tests.mining.test_brute_force import shop
from tests.oracle import baskets
from tests.reading import arrows, itemsets_of, rules_of, words


def test_fixing_the_sides_changes_no_measure(site):
    result = site.mine(baskets("abz*2 az bz b c"), min_count=2, consequent="z")
    found = {"".join(rule["antecedent"]): rule["confidence"] for rule in result.rules}
    assert found == {"a": 1, "b": 0.75, "ab": 1}
    result = site.mine(min_count=2, consequent="z", antecedent=["a"])
    assert (arrows(result.rules), result.transactions) == ({"a>z"}, 6)
    assert set(words(result.itemsets)) == {"a", "z", "az"}


def test_a_rule_that_only_ties_a_simpler_one_is_redundant(site):
    data = baskets("abz*3 az b*2 bz c")
    assert arrows(site.mine(data, consequent="z", non_redundant=True).rules) == {"a>z", "b>z"}


def test_a_rule_must_beat_more_than_its_parents(site):
    site.load(baskets("abcz abc az*3 ab ac bc"))
    assert "abc>z" in arrows(site.mine(min_count=1).rules)
    assert "abc>z" not in arrows(site.mine(min_count=1, non_redundant=True).rules)


def test_top_two(site):
    result = site.mine(baskets("ab*4 ac*2 bc d"), top_k=2)
    assert words(result.itemsets) == {"ab": 4, "ac": 2, "a": 6, "b": 5, "c": 3}
    assert result.min_count == 2


def test_top_k_of_each_group(duck):
    stores = {1: baskets("abc*9 ab*3 cd*6"), 2: baskets("xy*7 xz*6 yz*5")}
    rows = [
        (store, tid, item)
        for store, data in stores.items()
        for tid, basket in enumerate(data)
        for item in basket
    ]
    duck.create("sales", {"store": "INTEGER", "tid": "INTEGER", "item": "TEXT"}, rows)
    result = duck.mine(by="store", top_k=2)
    for store, data in stores.items():
        assert itemsets_of(result.itemsets.where("store", "=", store)) == oracle.top(data, 2)


@pytest.mark.parametrize("option", ["antecedent", "consequent", "containing"])
def test_an_unknown_item_gets_near_matches(site, option):
    with pytest.raises(SqlAprioriError, match=rf"--{option}.*'mlik'.*'milk'"):
        site.mine([["milk", "tea"]], **{option: "mlik"})


@pytest.mark.every_engine
def test_labels_name_items_without_merging_them(site):
    rows = [(1, 7, "milk"), (1, 9, "tea"), (2, 8, "milk"), (2, 9, None), (2, 5, "bag")]
    site.create("sales", {"tid": "INTEGER", "item": "INTEGER", "name": "TEXT"}, rows)
    result = site.mine(label="name", min_count=1, min_confidence=1, exclude="bag")
    assert itemsets_of(result.itemsets) == {(7,): 1, (8,): 1, (9,): 2, (7, 9): 1, (8, 9): 1}
    assert sorted(site.query("SELECT rule, antecedent_labels FROM sales_rules")) == [
        ("{milk (7)} => {tea}", ["milk"]),
        ("{milk (8)} => {tea}", ["milk"]),
    ]


def weighted(site, rows):
    site.create("sales", {"tid": "INTEGER", "item": "TEXT", "times": "DOUBLE"}, rows)
    return site.mine(weight="times")


def test_weights(site):
    result = weighted(site, [(1, "a", 5), (1, "b", 5), (2, "a", 3), (3, "c", 2)])
    assert rules_of(result.rules) == oracle.rules(oracle.itemsets(baskets("ab*5 a*3 c*2")))
    assert result.transactions == 10


@pytest.mark.parametrize(
    ("second", "message"), [(4, "varies"), (1.5, "whole"), (-1, "whole"), (None, "whole")]
)
def test_wrong_weights(site, second, message):
    with pytest.raises(SqlAprioriError, match=message):
        weighted(site, [(1, "a", 5), (1, "b", second)])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_no_item_with_its_own_ancestor(site, algorithm):
    kinds = [("apple", "fruit"), ("pear", "fruit"), ("milk", "dairy")]
    site.create("kinds", {"item": "TEXT", "kind": "TEXT"}, kinds)
    data = [["apple", "pear"], ["apple", "milk"], ["milk"]]
    result = site.mine(data, taxonomy="kinds", min_count=1, algorithm=algorithm)
    found = itemsets_of(result.itemsets)
    assert found[("kind=fruit",)] == found[("kind=dairy",)] == 2
    assert found["kind=dairy", "kind=fruit"] == 1
    for item, kind in kinds:
        for itemset in [*found, *itemsets_of(result.negative_border)]:
            assert not {item, f"kind={kind}"} <= set(itemset)


@pytest.mark.every_engine
@pytest.mark.parametrize("twice_listed", [[(0, "y", "x")], []], ids=["graph", "tree"])
def test_values_under_a_taxonomy_count_each_line_once(site, twice_listed):
    # `x` is a name on both levels, and the type `y` lies in two departments.
    tree = [
        (0, "x", "x"),
        (1, "x", "x"),
        (2, "y", "x"),
        (3, "y", "z"),
        (4, None, "z"),
        *twice_listed,
    ]
    site.create("tree", {"item": "INTEGER", "type": "TEXT", "dept": "TEXT"}, tree)
    chance = random.Random(5)
    rows = [(tid, chance.randrange(6), chance.randint(1, 9)) for tid in range(12) for _ in range(3)]
    site.create("sales", {"tid": "INTEGER", "item": "INTEGER", "price": "INTEGER"}, rows)
    result = site.mine(taxonomy="tree", value="price", min_count=2, rules=False)

    paths = [
        {str(item), f"type={type_}", f"dept={dept}"} - {"type=None"} for item, type_, dept in tree
    ]

    def names(item):
        return {str(item)}.union(*(path for path in paths if str(item) in path))

    data = [{name for t, item, _ in rows if t == tid for name in names(item)} for tid in range(12)]
    expected = {
        itemset: count
        for itemset, count in oracle.itemsets(data, 2).items()
        if all(len(path & set(itemset)) < 2 for path in paths)
    }
    assert itemsets_of(result.itemsets) == expected
    for row in result.itemsets:
        wanted = set(row["items"])
        lines = [price for tid, item, price in rows if wanted <= data[tid] and wanted & names(item)]
        assert row["value"] == sum(lines)


def test_a_tiny_group_is_reported_and_does_not_explode(site):
    rows = [("kiosk", 9, item) for item in range(40)]
    rows += [("mall", tid, item) for tid in range(6) for item in (1, 2)]
    site.create("sales", {"store": "TEXT", "tid": "INTEGER", "item": "INTEGER"}, rows)
    result = site.mine(by="store", min_support="1%")
    groups = site.query("SELECT store, transactions, min_count, itemsets FROM sales_groups")
    assert sorted(groups) == [("kiosk", 1, 5, 0), ("mall", 6, 5, 3)]
    assert "1 of 2 groups" in result.notes[0]


def test_a_group_column_may_not_hide_a_result_column(duck):
    duck.create("sales", {"tid": "INTEGER", "item": "TEXT", "lift": "TEXT"}, [(1, "a", "x")])
    with pytest.raises(UsageError, match="--by lift"):
        duck.mine(by="lift")


@pytest.mark.parametrize(
    "cells",
    [
        (3, 1, 2, 4),
        (2, 0, 1, 1),
        (40, 9, 20, 70),
        (50_300, 49_700, 49_700, 50_300),
        (9, 990, 990, 10**6),
    ],
)
def test_fisher_against_scipy(site, cells):
    kinds = zip(["ab", "a", "b", "c"], cells, strict=True)
    rows = [(tid, item, times) for tid, (items, times) in enumerate(kinds) for item in items]
    site.create("sales", {"tid": "INTEGER", "item": "TEXT", "times": "INTEGER"}, rows)
    result = site.mine(weight="times", min_count=1, min_confidence=0, consequent="b", significant=1)
    expected = fisher_exact([cells[:2], cells[2:]], "greater").pvalue
    assert [rule["p_value"] for rule in result.rules] == [pytest.approx(expected, rel=1e-6)]


@pytest.mark.parametrize(("data", "p_value"), [("ab a b*7 c", 44 / 45), ("ab*2 b*2", 1)])
def test_fisher_below_the_mean(site, data, p_value):
    result = site.mine(baskets(data), consequent="b", significant=1)
    assert [rule["p_value"] for rule in result.rules] == [pytest.approx(p_value)]


@pytest.mark.every_engine
def test_rules_are_derived_anew_without_the_source(site):
    data = baskets("abc*2 ab ac bc")
    result = site.mine(data, min_count=2, rules=False)
    earlier = load("sales", db=site.db)
    site.query("DROP TABLE sales")
    assert rules_of(result.derive_rules(min_confidence=0.7).rules) == oracle.rules(
        oracle.itemsets(data, 2), 0.7
    )
    assert arrows(result.derive_rules(consequent="a").rules) == {"b>a", "c>a"}
    assert set(result.run.tables) == site.tables()
    with pytest.raises(SqlAprioriError, match="replaced"):
        len(earlier.itemsets)


def test_rules_are_not_derived_about_items_that_were_never_mined(duck):
    result = duck.mine(baskets("abc*3"), antecedent="a", consequent="b")
    with pytest.raises(SqlAprioriError, match="run it again"):
        result.derive_rules(consequent="c")


@pytest.mark.parametrize("algorithm", ["packed", "hybrid", "setm"])
@pytest.mark.parametrize("k", [260, 900, 2500])
def test_a_large_top_k_is_found_by_trying_higher_thresholds_first(duck, algorithm, k):
    data = shop(6, count=900, items=60)
    result = duck.mine(data, top_k=k, algorithm=algorithm, rules=False)
    assert itemsets_of(result.itemsets) == oracle.top(data, k)
    assert [done.k for done in result.passes] == list(range(1, len(result.passes) + 1))


def test_a_side_that_no_frequent_itemset_fits_is_named(duck):
    result = duck.mine(baskets("bc*3 a"), min_count=2, consequent="a")
    assert "--consequent" in result.notes[0]
    assert "--min-count 1" in result.notes[0]


def test_an_explosion_is_refused_at_once_by_group_and_under_a_taxonomy(site):
    rows = [(tid // 6, tid, item) for tid in range(11) for item in range(40)]
    site.create("sales", {"store": "INTEGER", "tid": "INTEGER", "item": "INTEGER"}, rows)
    site.create("kinds", {"item": "INTEGER", "kind": "TEXT"}, [(0, "x")])
    for options in ({"top_k": 5, "by": "store"}, {"taxonomy": "kinds", "min_support": "1%"}):
        with pytest.raises(SqlAprioriError, match="--max-results"):
            site.mine(**options)


def test_ties_that_a_later_pass_removes_do_not_count_against_max_results(duck):
    data = baskets("abc*5 defgh")
    assert len(duck.mine(data, top_k=4, rules=False, max_results=7).itemsets) == 7


class Passes(Progress):
    def finished(self, done):
        self.last = done.k


@pytest.mark.parametrize(("others", "top_k"), [("", 5), ("ab*9", 5), ("abcde*9", 100)])
def test_ties_under_top_k_are_refused_before_pass_three(site, others, top_k):
    data, heard = [[f"item {number}" for number in range(30)]] * 2 + baskets(others), Passes()
    with pytest.raises(SqlAprioriError, match="Lower --top-k"):
        site.mine(data, top_k=top_k, progress=heard)
    assert heard.last <= 2


def test_a_long_basket_that_ties_under_top_k_is_refused_before_it_is_paired(duck):
    heard = Passes()
    with pytest.raises(SqlAprioriError, match="Lower --top-k"):
        duck.mine([list(range(3000))] * 2 + [[-1, -2]] * 9, top_k=5, progress=heard)
    assert heard.last == 1


def test_items_that_each_lose_much_still_count_towards_an_early_refusal(duck):
    """Eight items are in all baskets and three lose a third of the slack: 2,047 itemsets."""
    data, heard = [[*"stuvwxyz", *rest] for rest in baskets("abc*7 ab ac bc")], Passes()
    with pytest.raises(SqlAprioriError, match="--max-results"):
        duck.mine(data, min_count=7, rules=False, max_results=2000, progress=heard)
    assert heard.last == 1
