"""Counts and thresholds: small inputs with known results."""

import math

import pytest

from sqlapriori import SqlAprioriError, UsageError
from tests.oracle import baskets
from tests.reading import arrows, words


@pytest.mark.parametrize(
    ("data", "support", "frequent"),
    [
        ("ab*7 c*93", 0.07, "a b c ab"),
        ("ab*7 c*93", 0.071, "c"),
        ("ab*9 c*991", "0.9%", "a b c ab"),
        ("ab*5 c", 5 / 6, "a b ab"),
    ],
)
def test_support_is_compared_in_double_precision(site, data, support, frequent):
    assert set(words(site.mine(baskets(data), min_support=support).itemsets)) == set(
        frequent.split()
    )


def test_support_and_count_both_apply(site):
    data = baskets("ab*3 c*5 d*2")
    assert words(site.mine(data, min_support=0.1, min_count=4).itemsets) == {"c": 5}
    assert words(site.mine(min_support=0.4, min_count=2).itemsets) == {"c": 5}
    assert words(site.mine(min_count=11).itemsets) == {}


def test_confidence_is_a_ratio_of_counts(site):
    assert arrows(site.mine(baskets("ab*3 a c"), min_confidence=0.75).rules) == {"a>b", "b>a"}


def test_a_repeated_item_counts_once_even_if_infrequent(site):
    result = site.mine([["a", "a", "b"], ["a"], ["b"], ["z", "z", "z"]], min_count=2)
    assert words(result.itemsets) == {"a": 2, "b": 2}
    assert {row["item"]: row["count"] for row in result.items} == {"a": 2, "b": 2, "z": 1}
    assert words(site.mine(min_count=1).itemsets) == {"a": 2, "b": 2, "z": 1, "ab": 1}


@pytest.mark.every_engine
def test_null_is_no_item_and_no_basket(site):
    rows = [(1, "a"), (1, "a"), (1, "b"), (2, "a"), (2, None), (3, None), (None, "b")]
    site.create("sales", {"tid": "INTEGER", "item": "TEXT"}, rows)
    result = site.mine(min_count=1)
    assert result.transactions == 3
    assert words(result.itemsets) == {"a": 2, "b": 1, "ab": 1}
    assert site.query("SELECT rows_ignored FROM sales_run") == [(1,)]
    assert any("no basket id: 1" in note for note in result.notes)


def test_rules_have_any_number_of_items_on_the_right(site):
    found = arrows(site.mine(baskets("abc*2 a*3"), min_count=2, min_confidence=0.9).rules)
    assert len(found) == 9
    assert {"b>ac", "c>ab"} <= found


def test_no_rule_is_no_error(site):
    data = baskets("abc*2 ab ac bc")
    assert len(site.mine(data, min_count=2, min_confidence=0.7).rules) == 6
    result = site.mine(min_count=2, min_confidence=0.9)
    assert len(result.rules) == 0
    assert "The best has 75.0%. Try --min-confidence 0.5." in result.notes[0]


def test_max_consequent(site):
    data = baskets("abcd*2 ab c")
    assert len(site.mine(data, min_count=2, min_confidence=0).rules) == 50
    assert len(site.mine(min_count=2, min_confidence=0, max_consequent=1).rules) == 28


def test_no_length_is_cut_silently(site):
    result = site.mine([list(range(12))] * 2, min_count=2, rules=False)
    assert len(result.itemsets) == 4095
    assert result.notes == []


def test_a_length_limit_that_bites_is_reported(site):
    result = site.mine([list(range(30))] * 2, min_count=2, max_length=3, rules=False)
    assert len(result.itemsets) == 4525
    assert len(result.maximal) == math.comb(30, 3)
    assert "--max-length 3" in result.notes[0]
    assert site.mine(baskets("ab*2 ac*2"), min_count=2, max_length=2).notes == []


@pytest.mark.parametrize("algorithm", ["packed", "apriori"])
@pytest.mark.parametrize(
    "data",
    [
        [list(range(30))] * 2,
        # The equal part hides among other items, which are frequent too.
        [[*range(40), 100 + i] for i in range(3)] + [[i, i + 1] for i in range(110)] * 3,
    ],
    ids=["equal", "hidden"],
)
def test_an_explosion_is_refused_before_it_happens(site, data, algorithm):
    with pytest.raises(SqlAprioriError, match=r"--min-count.*--max-length.*--max-results"):
        site.mine(data, min_count=2, algorithm=algorithm)
    assert site.tables() == {"sales"}


def test_an_explosion_of_rules_is_refused_before_the_itemsets_are_mined(site):
    with pytest.raises(SqlAprioriError, match=r"rules.*--min-confidence"):
        site.mine([list(range(24))] * 2, min_count=2)


def test_max_results_is_exact(site):
    site.load(baskets("abcd*2 ab c"))
    assert len(site.mine(min_count=2, rules=False, max_results=15).itemsets) == 15
    assert len(site.mine(min_count=2, min_confidence=0, max_results=50).rules) == 50
    with pytest.raises(SqlAprioriError, match="14 itemsets"):
        site.mine(min_count=2, rules=False, max_results=14)
    with pytest.raises(SqlAprioriError, match="49 rules"):
        site.mine(min_count=2, min_confidence=0, max_results=49)


@pytest.mark.every_engine
def test_an_empty_result_has_its_tables_and_says_why(site):
    result = site.mine(baskets("a b c"), min_support=0.5)
    assert site.query("SELECT item_1, count, support FROM sales_l1") == []
    assert site.query("SELECT antecedent, consequent, lift FROM sales_rules") == []
    assert "1/3" in result.notes[0]
    assert "even at --min-support 1%" in result.notes[-1]


def test_without_a_frequent_pair_the_note_gives_a_threshold_that_has_one(site):
    result = site.mine(baskets("ab*2 a*2 b*2 c"), min_support=0.5)
    assert "--min-support 1% --min-confidence 50%" in result.notes[-1]
    assert len(site.mine(min_support="1%").rules) == 2


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        ([], {}),
        ([(None, "a", 1)], {}),
        ([(1, "a", 1)], {"where": "tid > 1"}),
        ([(1, "a", 0)], {"weight": "times"}),
        ([], {"by": "times"}),
    ],
)
def test_a_source_with_no_baskets_leaves_the_last_result(site, rows, options):
    good = site.mine(baskets("ab"))
    site.create("sales", {"tid": "INTEGER", "item": "TEXT", "times": "INTEGER"}, rows)
    with pytest.raises(SqlAprioriError, match="no baskets"):
        site.mine(**options)
    assert words(good.itemsets) == {"a": 1, "b": 1, "ab": 1}


@pytest.mark.parametrize("support", [0, -0.1, 10, math.nan, "many", "150%"])
def test_support_out_of_range(duck, support):
    with pytest.raises(UsageError, match="--min-support") as refusal:
        duck.mine(baskets("ab"), min_support=support)
    if support == 10:
        assert "10%" in str(refusal.value)
        assert "--min-count 10" in str(refusal.value)


MEASURES = (
    "confidence, lift, leverage, conviction, zhangs_metric, certainty, kulczynski, imbalance, "
    "jaccard, cosine, chi_square"
)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (
            "ab*3 a b*2 c*4",
            (3 / 4, 3 / 2, 1 / 10, 2, 5 / 9, 1 / 2, 27 / 40, 1 / 6, 1 / 2, 0.670820, 5 / 3),
        ),
        (
            "ab a b*7 c",
            (1 / 2, 5 / 8, -3 / 50, 2 / 5, -3 / 7, -3 / 2, 5 / 16, 2 / 3, 1 / 9, 0.25, 45 / 32),
        ),
        ("ab*2 b c", (1, 4 / 3, 1 / 8, math.inf, 1 / 2, 1, 5 / 6, 1 / 3, 2 / 3, 0.816497, 4 / 3)),
        ("ab*2 b*2", (1, 1, 0, None, 0, None, 3 / 4, 1 / 2, 1 / 2, 0.707107, None)),
    ],
)
def test_measures(site, data, expected):
    site.mine(baskets(data), min_count=1)
    (found,) = site.query(f"SELECT {MEASURES} FROM sales_rules WHERE rule = '{{a}} => {{b}}'")
    assert found == pytest.approx(expected, abs=1e-6)


def test_chi_square_does_not_overflow(site):
    site.mine(baskets("ab*60000 a*40000 b*40000 c*60000"))
    (found,) = site.query("SELECT lift, chi_square FROM sales_rules WHERE rule = '{a} => {b}'")
    assert found == pytest.approx((1.2, 8000))
