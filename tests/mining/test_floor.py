"""On a large table, only the items that can be frequent are gathered and counted."""

from collections import Counter

import pytest

from sqlapriori import load
from sqlapriori.mining import tuning
from sqlapriori.workspace import Workspace
from tests import oracle
from tests.mining.test_brute_force import shop
from tests.reading import itemsets_of


@pytest.fixture(autouse=True)
def _every_table_is_large(monkeypatch):
    monkeypatch.setattr(tuning, "MANY_LINES", 10)
    monkeypatch.setattr(tuning, "FLOOR_PAYS_BELOW", 2)


def with_rare_items(data):
    """Repeated lines, baskets of one rare item, and an item with many lines in one basket."""
    repeated = [[*basket, *basket[:1]] for basket in data]
    return [*repeated, *([1000 + number] for number in range(300)), [999] * 50]


@pytest.mark.every_engine
def test_rare_items_have_lines_but_no_count(site, steps):
    data = with_rare_items(shop(1, count=200, items=20))
    result = site.mine(data, min_support=0.02, rules=False)
    assert "count_dense_ids" in steps
    assert result.transactions == len(data)
    assert itemsets_of(result.itemsets) == oracle.itemsets(data, result.min_count)
    lines = Counter(item for basket in data for item in basket)
    counts = Counter(item for basket in data for item in set(basket))
    assert set(site.query("SELECT item, count, lines FROM sales_items")) == {
        (item, counts[item] if n >= result.min_count else None, n) for item, n in lines.items()
    }


@pytest.mark.parametrize("head_share", [0, 1], ids=["words", "lists"])
@pytest.mark.parametrize("scattered", [0, 1], ids=["scattered", "together"])
def test_each_way_to_gather_above_a_floor(site, steps, monkeypatch, head_share, scattered):
    monkeypatch.setattr(tuning, "HEAD_SHARE", head_share)
    monkeypatch.setattr(tuning, "SCATTERED", scattered)
    data = with_rare_items(shop(2, count=600, items=150))
    result = site.mine(data, min_count=6, exclude=0, rules=False)
    assert steps["gather" if head_share else "gather_words"]["codes"].floored
    without = [[item for item in basket if item] for basket in data]
    assert itemsets_of(result.itemsets) == oracle.itemsets(without, 6)
    excluded = site.query("SELECT count FROM sales_items WHERE item = 0")
    assert excluded == [(sum(0 in basket for basket in data),)]


@pytest.mark.parametrize(("dense", "template"), [(8, "count_dense_ids"), (0, "count_baskets")])
def test_each_group_has_a_floor_of_its_own(site, steps, monkeypatch, dense, template):
    monkeypatch.setattr(tuning, "DENSE_IDS", dense)
    groups = {"north": with_rare_items(shop(1)), "south": shop(2, count=40)}
    rows = [
        (store, tid, item)
        for store, data in groups.items()
        for tid, basket in enumerate(data)
        for item in basket or [None]
    ]
    site.create("sales", {"store": "TEXT", "tid": "INTEGER", "item": "INTEGER"}, rows)
    result = site.mine(by="store", min_support=0.03, min_count=2, rules=False)
    assert template in steps
    for store, data in groups.items():
        found = itemsets_of(result.itemsets.where("store", "=", store))
        assert found == oracle.itemsets(data, 2, 0.03)


def test_uncounted_items_are_on_the_negative_border(duck):
    result = duck.mine(["ab"] * 5 + ["c", "d", "ae"], min_count=3)
    border = duck.query("SELECT items FROM sales_negative_border ORDER BY 1")
    assert border == [(["c"],), (["d"],), (["e"],)]
    assert result.transactions == 8


def test_notes_about_items_that_were_not_counted(duck):
    data = ["ab"] * 5 + ["cc", "c", "d"]
    assert "reaches 5/8" in duck.mine(data, min_count=7).notes[0]
    assert "--min-count 3 or less" in " ".join(duck.mine(data, min_count=4, consequent="c").notes)
    again = load(db=duck.db).derive_rules(consequent="d")
    assert "--min-count 1 or less" in " ".join(again.notes)


def test_weighted_items_are_all_counted(duck):
    rows = [(tid, tid, 9 if tid == 3 else 1) for tid in range(30)]
    duck.create("sales", {"tid": "INTEGER", "item": "INTEGER", "times": "INTEGER"}, rows)
    assert itemsets_of(duck.mine(weight="times", min_count=5).itemsets) == {(3,): 9}
    assert duck.query("SELECT count(count), sum(lines) FROM sales_items") == [(30, 30)]


@pytest.mark.parametrize("item_type", ["INTEGER", "TEXT", "DECIMAL(4, 0)"])
def test_ancestors_are_added_above_the_floor_too(site, steps, item_type):
    """An item too rare to be gathered still brings its ancestor."""
    data = [[*basket, 100 + tid] for tid, basket in enumerate(shop(3, count=150))]
    kinds = {item: f"kind={item % 3}" for basket in data for item in basket if item != 1}
    rows = [(tid, str(item)) for tid, basket in enumerate(data) for item in basket]
    site.create("sales", {"tid": "INTEGER", "item": item_type}, [*rows, (999, None)])
    taxonomy = [(str(item), kind[-1]) for item, kind in kinds.items()]
    site.create("kinds", {"item": "TEXT", "kind": "TEXT"}, taxonomy)
    result = site.mine(taxonomy="kinds", min_count=8, rules=False)
    assert ("dictionary" in steps) == ("DECIMAL" not in item_type)
    assert result.transactions == len(data) + 1
    whole = [[*map(str, basket), *filter(None, map(kinds.get, basket))] for basket in data]
    assert itemsets_of(result.itemsets) == {
        items: count
        for items, count in oracle.itemsets(whole, 8).items()
        if not any(str(item) in items and kind in items for item, kind in kinds.items())
    }


@pytest.mark.parametrize(("min_count", "pays"), [(2, False), (4, True)])
def test_a_floor_is_used_only_if_it_spares_many_lines(duck, steps, monkeypatch, min_count, pays):
    monkeypatch.setattr(tuning, "FLOOR_PAYS_BELOW", 0.9)
    duck.mine([[0, 1 + tid // 3] for tid in range(900)], min_count=min_count, rules=False)
    assert ("count_dense_ids" in steps) == pays


@pytest.mark.parametrize(
    ("type_", "first", "step", "template"),
    [
        ("SMALLINT", -200, 1, "count_dense_ids"),
        ("BIGINT", -(2**63), 3, "count_dense_ids"),
        ("BIGINT", 2**63 - 400, 1, "count_dense_ids"),
        ("BIGINT", -(2**63), 2**55, "count_baskets"),
        ("TEXT", 0, 1, "count_baskets"),
    ],
)
def test_baskets_are_counted_whatever_their_ids(site, steps, type_, first, step, template):
    data = with_rare_items(shop(5, count=99))
    spell = str if type_ == "TEXT" else int
    rows = [(spell(first + step * tid), item) for tid, row in enumerate(data) for item in row]
    site.create("sales", {"tid": type_, "item": "INTEGER"}, rows)
    assert site.mine(min_support=0.05, rules=False).transactions == sum(map(bool, data))
    assert template in steps


@pytest.mark.parametrize(("dense", "template"), [(8, "count_dense_ids"), (0, "count_baskets")])
def test_baskets_are_counted_in_slices(duck, steps, monkeypatch, dense, template):
    monkeypatch.setattr(tuning, "DENSE_IDS", dense)
    monkeypatch.setattr(Workspace, "budget", 6000)
    data = with_rare_items(shop(4, count=500))
    result = duck.mine(data, min_support=0.05, max_length=2, rules=False)
    assert steps[template]["slice"].low
    assert result.transactions == len(data)
    assert itemsets_of(result.itemsets) == oracle.itemsets(data, 1, 0.05, max_length=2)
