"""With no threshold given, the run chooses round ones, and is exact at them."""

import json
import random
import re
from pathlib import Path

import pytest

import sqlapriori
from tests import oracle
from tests.mining.planted import planted
from tests.mining.test_brute_force import shop
from tests.oracle import baskets
from tests.reading import itemsets_of, rules_of

CHOSEN = ("min_support", "min_count", "min_confidence", "max_length")


def choice(result):
    return {name: getattr(result.run.options, name) for name in CHOSEN}


def check_exact(result, data):
    chosen = choice(result)
    frequent = oracle.itemsets(data, 1, chosen["min_support"], chosen["max_length"])
    assert itemsets_of(result.itemsets) == frequent
    assert rules_of(result.rules) == oracle.rules(frequent, chosen["min_confidence"])


def dense(seed, count=300, items=9):
    chance = random.Random(seed)
    return [
        [item for item in range(items) if chance.random() < 0.9 - item / 20] for _ in range(count)
    ]


@pytest.mark.every_engine
def test_every_engine_raises_the_support_alike_to_stay_within_the_limit(site):
    data = shop(1, count=3000, items=40)
    result = site.mine(data, max_results=600)
    assert choice(result) == choice(sqlapriori.mine(data, max_results=600, algorithm="apriori"))
    assert 0 < result.run.rule_count <= 600
    assert result.min_count > 10
    check_exact(result, data)


@pytest.mark.parametrize("limit", [1, 12, 150, 3000, None])
def test_dense_data_is_never_refused(duck, limit):
    data = dense(limit)
    result = duck.mine(data, max_results=limit)
    assert max(result.run.itemset_count, result.run.rule_count) <= (limit or 500_000)
    check_exact(result, data)


def test_a_long_tail_goes_down_to_ten_baskets_with_no_cap(duck):
    result = duck.mine(planted(1, count=5000).baskets)
    assert (result.min_count, choice(result)["min_support"], choice(result)["max_length"]) == (
        11,
        0.002,
        None,
    )


def test_a_large_table_with_few_pairs_goes_below_the_usual_support(duck):
    duck.query(
        """CREATE TABLE sales AS
        SELECT range // 2 AS tid, CASE WHEN range < 24 THEN range % 2 ELSE range END AS item
        FROM range(400000)"""
    )
    result = duck.mine()
    assert (result.min_count, result.run.rule_count) == (10, 2)
    assert [done.k for done in result.passes] == [1, 2]


def test_a_few_repeated_baskets_cap_the_length_and_not_the_support(duck):
    result = duck.mine(shop(2, count=3000, items=40) + [list(range(100, 130))] * 40)
    assert (choice(result)["max_length"], choice(result)["min_support"]) == (3, 0.005)
    assert len(result.itemsets.containing(100)) == 1 + 29 + 29 * 28 // 2
    assert any("--max-length 3" in note for note in result.notes)


@pytest.mark.parametrize(("items", "length"), [(30, 3), (200, 2)])
def test_items_in_every_basket_are_never_refused(duck, items, length):
    assert choice(duck.mine([list(range(items))] * 2))["max_length"] == length


def test_what_is_given_stays(duck):
    chosen = choice(duck.mine(dense(1), min_confidence=0.83, max_length=5, max_results=900))
    assert (chosen["min_confidence"], chosen["max_length"]) == (0.83, 5)
    assert choice(duck.mine(min_support=0.5))["min_confidence"] == 0.5


def test_weights_choose_as_repeats_do(duck):
    data = [(basket, 1 + place % 4) for place, basket in enumerate(shop(3, count=900, items=40))]
    rows = [
        (tid, item, times) for tid, (basket, times) in enumerate(data) for item in basket or [None]
    ]
    duck.create("sales", {"tid": "INTEGER", "item": "INTEGER", "times": "INTEGER"}, rows)
    repeated = [basket for basket, times in data for _ in range(times)]
    result = duck.mine(weight="times", max_results=2000)
    assert choice(result) == choice(sqlapriori.mine(repeated, max_results=2000))
    check_exact(result, repeated)


@pytest.mark.parametrize("extra", [[], ["--by", "store"], ["--taxonomy", "kinds.csv"]])
def test_the_printed_flags_repeat_the_run(cli, extra):
    data = shop(4, count=2400, items=30)
    lines = [f"{tid},{item},{tid % 2}" for tid, basket in enumerate(data) for item in basket]
    Path("sales.csv").write_text("\n".join(["tid,item,store", *lines]))
    Path("kinds.csv").write_text("\n".join(["item,kind", *(f"{n},k{n % 5}" for n in range(30))]))
    first = cli("run", "sales.csv", "--max-results", 3000, "--json", *extra)
    rules = cli("rules", "--format", "csv").stdout
    (flags,) = re.findall("^Using (--min-support .*)$", first.stderr, re.MULTILINE)
    again = cli("run", "sales.csv", "--json", *flags.split(), *extra)
    assert cli("rules", "--format", "csv").stdout == rules
    for key in ("min_count", "min_confidence", "max_length", "itemsets"):
        assert json.loads(first.stdout)[key] == json.loads(again.stdout)[key]


def test_a_tiny_input_and_independent_items_are_called_so(duck):
    assert "only 3 baskets" in duck.mine(baskets("ab*2 c")).notes[0]
    chance = random.Random(4)
    data = [[item for item in range(20) if chance.random() < 0.1] for _ in range(2000)]
    assert any("no items go together" in note for note in duck.mine(data).notes)


@pytest.mark.parametrize(
    "given", [{"min_support": 0.9}, {"min_support": 0.2, "min_confidence": 0.99}]
)
def test_thresholds_that_give_nothing_are_told_the_choice(duck, given):
    data = planted(2, count=2000).baskets
    (flags,) = re.findall("chooses (.*) for this data", " ".join(duck.mine(data, **given).notes))
    chosen = choice(duck.mine())
    assert flags == "--min-support {min_support:.1%} --min-confidence {min_confidence:.0%}".format(
        **chosen
    )


@pytest.mark.parametrize(
    ("name", "options"),
    [("chess.dat", {}), ("groceries.csv", {}), ("mushrooms.csv", {"layout": "categorical"})],
)
def test_real_data_gives_rules_and_findings(datasets, name, options):
    result = sqlapriori.mine(datasets / name, **options)
    assert 50 <= result.run.rule_count <= 500_000
    assert choice(result)["max_length"] is None
    assert len(result.findings) >= 5


def test_where_no_items_go_together_rare_pairs_are_left_out(duck):
    chance = random.Random(5)
    data = [[item for item in range(60) if chance.random() < 2 / (item + 8)] for _ in range(3000)]
    result = duck.mine(data)
    assert 50 < len(result.itemsets.where("length", "=", 2)) <= 200
    check_exact(result, data)
    assert duck.mine([*data, *[[60, 61]] * 20]).min_count < result.min_count


def test_rules_derived_later_get_the_confidence_that_the_run_would_choose(duck):
    whole = duck.mine(baskets("ab*3 a*20 b*20"), into="whole").run
    assert whole.options.min_confidence == 0.1
    result = duck.mine(rules=False).derive_rules()
    assert (result.run.options.min_confidence, result.run.chosen) == (0.1, whole.chosen)
    assert result.derive_rules(min_confidence=0.9).run.chosen == ("min_support",)
    assert result.derive_rules(min_confidence=None).run.rule_count == whole.rule_count == 2
