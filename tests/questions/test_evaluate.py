"""The holdout test."""

import json
import random
import re
import statistics
from pathlib import Path

import pandas
import pytest
from scipy import stats

import sqlapriori
from sqlapriori import SqlAprioriError, UsageError
from sqlapriori.questions import carts, methods
from sqlapriori.questions.verdict import paired_p_value
from tests.oracle import baskets
from tests.questions.advice import Adviser

METHODS = ["rules", "pairs", "bestsellers"]


def shopping(seed, count, items=14, longest=6):
    """Baskets of skewed items, in which an even item tends to bring the next."""
    chance, data = random.Random(seed), []
    for _ in range(count):
        some = [int(items * chance.random() ** 2) for _ in range(chance.randint(1, longest))]
        data.append(some + [item + 1 for item in some if item % 2 == 0 and chance.random() < 0.5])
    return data


def assert_agrees(rows, adviser, tested, k):
    assert [row["method"] for row in rows] == METHODS
    for row in rows:
        scores, coverage = adviser.scores(row["method"], tested, k)
        assert (row["baskets"], row["k"]) == (len(scores), k)
        assert row["hit_rate"] == pytest.approx(statistics.mean(scores)), row
        assert row["coverage"] == pytest.approx(coverage), row
        assert 0 <= row["hit_rate_low"] <= row["hit_rate"] <= row["hit_rate_high"] <= 1


def later(data, first):
    return dict(list(enumerate(data))[first:])


@pytest.mark.every_engine
def test_new_baskets_are_scored_as_by_brute_force(site):
    # With more than 20 items, with items that the run never saw, and with every item that it did.
    data = [*shopping(1, 110), list(range(3, 28)), [40, 41], list(range(15))]
    result = site.mine(data, where="tid < 70", min_count=4, min_confidence=0.3)
    rows = list(result.evaluate("tid >= 60", limit=2))
    assert_agrees(rows, Adviser(data[:70], 4, 0.3), later(data, 70), 2)
    assert "Baskets left out because the run mined them: 10." in result.evaluation_notes
    stored = site.query("SELECT * FROM sales_evaluation ORDER BY method DESC")
    assert stored == [tuple(row.values()) for row in rows]


@pytest.mark.parametrize(("seed", "min_count", "k"), [(2, 2, 1), (3, 12, 5), (4, 5, 3), (5, 70, 3)])
def test_a_table_of_baskets_at_any_threshold(duck, seed, min_count, k):
    data, others = shopping(seed, 80, 20, 4), shopping(-seed * 7, 60, 24)
    result = duck.mine(data, min_count=min_count, min_confidence=0.2)
    duck.load(others, "carts")
    rows = list(result.evaluate(table="carts", limit=k))
    assert_agrees(rows, Adviser(data, min_count, 0.2), later(others, 0), k)
    assert ("no rules" in " ".join(result.evaluation_notes)) == (min_count == 70)


def test_groups_and_weights(site):
    shops = {"north": shopping(6, 60), None: shopping(7, 60), "new": [[]] * 40 + [[1, 2]]}
    rows = [
        (shop, tid, item, tid % 3)
        for shop, data in shops.items()
        for tid, basket in enumerate(data)
        for item in basket
    ]
    columns = {"method": "TEXT", "tid": "INTEGER", "item": "INTEGER", "times": "INTEGER"}
    site.create("sales", columns, rows)
    result = site.mine(by="method", weight="times", where="tid < 40", min_count=4)
    found = list(result.evaluate("tid >= 40", limit=2))
    assert [row["group_method"] for row in found] == ["north"] * 3 + [None] * 3
    for shop, some in (("north", found[:3]), (None, found[3:])):
        copies = [(tid, b) for tid, b in enumerate(shops[shop]) for _ in range(tid % 3)]
        adviser = Adviser([basket for tid, basket in copies if tid < 40], 4)
        assert_agrees(some, adviser, later([b for tid, b in copies if tid >= 40], 0), 2)
    assert "Baskets left out because the run had none with their method: 1." in (
        result.evaluation_notes
    )


def test_ancestors_fire_offers_and_go_with_the_hidden_item(site):
    data = [[f"i{item}" for item in basket] for basket in shopping(8, 100, 12, 3)]
    kinds = [(f"i{item}", f"k{item // 3}") for item in range(11)]
    site.create("kinds", {"item": "TEXT", "kind": "TEXT"}, kinds)
    result = site.mine(data, taxonomy="kinds", where="tid < 60", min_count=5, min_confidence=0.2)
    adviser = Adviser(data[:60], 5, 0.2, {item: [f"kind={kind}"] for item, kind in kinds})
    assert_agrees(list(result.evaluate("tid >= 60", limit=2)), adviser, later(data, 60), 2)


def test_lookups_give_the_items_and_the_condition(site):
    data = shopping(13, 70)
    site.create(
        "products", {"item": "INTEGER", "kind": "INTEGER"}, [(n, n // 2) for n in range(16)]
    )
    site.create("orders", {"tid": "INTEGER", "week": "INTEGER"}, [(n, n // 10) for n in range(70)])
    options = {"join": ["products", "orders"], "item": "kind", "where": "week < 4", "min_count": 3}
    rows = list(site.mine(data, **options).evaluate("week >= 4", limit=2))
    kinds = [[item // 2 for item in basket] for basket in data]
    assert_agrees(rows, Adviser(kinds[:40], 3), later(kinds, 40), 2)


def test_what_the_run_excluded_is_neither_hidden_nor_offered(duck):
    data = shopping(9, 80)
    result = duck.mine(
        [[*basket, 99] for basket in data], where="tid < 50", min_count=3, exclude=99
    )
    assert_agrees(list(result.evaluate("tid >= 50")), Adviser(data[:50], 3), later(data, 50), 5)


def test_every_layout_gives_the_same():
    data = [sorted({f"i{item:02}" for item in basket}) for basket in shopping(10, 60)]
    names = sorted({item for basket in data for item in basket})
    days = pandas.DataFrame({"day": range(60)})
    listed = days.assign(items=data)
    onehot = days.join(pandas.DataFrame([{n: n in basket for n in names} for basket in data]))
    for frame, options in ((listed, {"item": "items"}), (onehot, {"item": names})):
        result = sqlapriori.mine(frame, where="day < 40", min_count=3, **options)
        assert_agrees(list(result.evaluate("day >= 30")), Adviser(data[:40], 3), later(data, 40), 5)


def test_a_basket_with_one_mined_line_is_left_out(site):
    result = site.mine(baskets("abc*3 bc"), where="item = 'a'", min_count=1)
    assert {row["baskets"] for row in result.evaluate("item <> 'a'")} == {1}
    assert {row["baskets"] for row in result.evaluate(table="sales")} == {1}


@pytest.mark.parametrize("options", [{}, {"by": "0 AS shop", "weight": "2 AS times"}])
def test_baskets_added_since_the_run_are_new(site, options):
    result = site.mine(baskets("ab*3 bc"), min_count=1, **options)
    site.query("INSERT INTO sales VALUES (9, 'a'), (9, 'c')")
    assert {row["baskets"] for row in result.evaluate("tid = 9")} == {2 if options else 1}
    assert not result.evaluation_notes
    with pytest.raises(SqlAprioriError, match="the run mined them"):
        result.evaluate("tid = 1")


def test_a_condition_that_selects_other_rows_each_time_is_refused(site):
    result = site.mine(baskets("ab*9"), where="tid < 2 OR random() < 0.5", min_count=1)
    with pytest.raises(SqlAprioriError, match="--where draws at random"):
        result.evaluate("tid >= 5")
    for clock in ("current_date", "now()"):
        result = site.mine(baskets("ab*9"), where=f"tid < 5 AND {clock} > '2000-01-01'")
        assert {row["baskets"] for row in result.evaluate("tid >= 5")} == {4}
        site.query("UPDATE sales SET tid = 10 WHERE tid = 1")
        with pytest.raises(SqlAprioriError, match="--where reads the clock"):
            result.evaluate("tid >= 5")


def test_slices_change_nothing(duck, monkeypatch):
    result = duck.mine(shopping(11, 200), where="tid < 100", min_count=12, max_length=2)
    whole = [pytest.approx(row) for row in result.evaluate("tid >= 50")]
    notes = result.evaluation_notes
    monkeypatch.setattr(methods, "LARGEST_SLICE", 25_000)
    monkeypatch.setattr(carts, "LARGEST_SLICE", 25_000)
    assert list(result.evaluate("tid >= 50")) == whole
    assert result.evaluation_notes == notes


def test_the_interval_and_the_paired_test_agree_with_scipy(duck):
    data = shopping(12, 700)
    result = duck.mine(data, where="tid < 100", min_count=8)
    adviser, scores = Adviser(data[:100], 8), {}
    for row in result.evaluate("tid >= 100", limit=3):
        some = scores[row["method"]] = adviser.scores(row["method"], later(data, 100), 3)[0]
        interval = stats.ttest_1samp(some, 0).confidence_interval()
        assert (row["hit_rate_low"], row["hit_rate_high"]) == pytest.approx(interval, abs=5e-4)
    differences = [a - b for a, b in zip(scores["pairs"], scores["bestsellers"], strict=True)]
    shifted = [d - statistics.mean(differences) + 0.01 for d in differences]
    theirs = stats.ttest_1samp(shifted, 0).pvalue
    assert paired_p_value([1] * len(shifted), shifted) == pytest.approx(theirs, abs=0.002)


@pytest.mark.parametrize(
    ("tested", "confidence", "said"),
    [
        ("ab*30", 1, r"pairs \(100.00%\) won"),
        ("ab*30", 0.5, r"rules \(100.00%\) beat bestsellers \(0%\).*over pairs .* within chance"),
        ("ab*2", 0.5, "No method won.*within chance"),
    ],
)
def test_the_verdict(duck, tested, confidence, said):
    data = baskets(f"ab*8 a b z*20 {tested}")
    result = duck.mine(data, where="tid < 30", min_count=2, min_confidence=confidence)
    result.evaluate("tid >= 30", limit=1)
    assert re.search(said, sqlapriori.load(db=duck.db).verdict)


def test_a_failure_leaves_the_stored_evaluation(site):
    result = site.mine(baskets("ab*4 c ab c"), where="tid < 5", min_count=2)
    before = list(result.evaluate("tid >= 5"))
    failures = {
        "tid > 99": "--where selects none",
        "tid < 3": "the run mined them: 3",
        "tid = 6": "fewer than two items: 1",
        "tdi > 1": "--where.*tdi",
    }
    for where, message in failures.items():
        with pytest.raises(SqlAprioriError, match=message):
            result.evaluate(where)
    site.query("DROP TABLE sales")
    with pytest.raises(SqlAprioriError, match="is gone"):
        result.evaluate("tid >= 5")
    assert list(result.evaluation) == before
    assert not result.derive_rules(min_confidence=0.9).has_evaluation
    assert site.query("SELECT * FROM sales_evaluation") == []


def test_what_has_no_meaning_is_refused(duck):
    result = duck.mine(baskets("ab*4"), where="tid < 2")
    for arguments in ({}, {"where": "tid > 1", "limit": 0}, {"where": "tid > 1", "item": "x"}):
        with pytest.raises(UsageError):
            result.evaluate(**arguments)
    with pytest.raises(SqlAprioriError, match="derive-rules"):
        duck.mine(rules=False).evaluate("tid > 1")


def test_the_command(cli):
    lines = [f"{tid},{item}" for tid, b in enumerate(baskets("ab*8 z*20 ab*30")) for item in b]
    Path("orders.csv").write_text("\n".join(["order_id,item", *lines]))
    cli("run", "orders.csv", "--where", "order_id < 28", "--min-count", 2)
    shown = cli("evaluate", "--where", "order_id >= 27", "--limit", 1)
    assert shown.stdout.splitlines()[2].split()[:4] == ["rules", "30", "1", "100.00%"]
    assert "beat bestsellers" in shown.stdout
    assert "Note: Baskets left out because the run mined them: 1." in shown.stderr
    rows = json.loads(cli("evaluate", "--where", "order_id >= 28", "--format", "json").stdout)
    assert [row["method"] for row in rows] == METHODS
    cli("evaluate", status=2)
