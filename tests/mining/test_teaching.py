"""The worked examples of the literature, candidates included."""

import re
import runpy
from pathlib import Path

import duckdb
import pytest

from tests import oracle
from tests.oracle import baskets
from tests.reading import arrows, itemsets_of, words

PAPER = [[1, 3, 4], [2, 3, 5], [1, 2, 3, 5], [2, 5]]


def candidates(result):
    return [done.candidates for done in result.passes]


def replayed_until(script, stem, data_site):
    """The rows of a run's scratch table, found by replaying its script up to where it is made."""
    connection = data_site.db.cursor()
    for statement in duckdb.extract_statements(script.read_text()):
        connection.execute(statement.query)
        if f'CREATE TEMP TABLE "{stem}_' in statement.query:
            name = statement.query.split('CREATE TEMP TABLE "')[1].split('"')[0]
            return connection.table(name)
    raise AssertionError(f"the run made no {stem}")


@pytest.mark.parametrize(
    ("l3", "c4"), [("123 124 125 135 234 235 345", "1235"), ("abc abd acd ace bcd", "abcd")]
)
def test_pruning_leaves_one_candidate(duck, tmp_path, l3, c4):
    result = duck.mine(baskets(l3), min_count=1, algorithm="apriori", save_sql=tmp_path / "run.sql")
    assert {word for word in words(result.itemsets) if len(word) == 3} == set(l3.split())
    assert candidates(result)[3] == 1
    alphabet = sorted(set(l3) - {" "})
    kept = replayed_until(tmp_path / "run.sql", "c4", duck).select("item_1, item_2, item_3, item_4")
    assert ["".join(alphabet[index] for index in row) for row in kept.fetchall()] == [c4]


def test_the_four_baskets_of_the_paper(site):
    result = site.mine(PAPER, min_count=2, algorithm="apriori")
    assert sorted(site.query("SELECT item_1 FROM sales_l1")) == [(1,), (2,), (3,), (5,)]
    pairs = sorted(site.query("SELECT item_1, item_2, count FROM sales_l2"))
    assert pairs == [(1, 3, 2), (2, 3, 2), (2, 5, 3), (3, 5, 2)]
    assert site.query("SELECT * FROM sales_l3") == [(2, 3, 5, 2, 0.5)]
    assert candidates(result) == [5, 6, 1]
    assert candidates(site.mine(min_count=2)) == [5, 6, 1]


def test_baskets_drop_out_of_apriori_tid(duck, tmp_path):
    script = tmp_path / "run.sql"
    duck.mine(PAPER, min_count=2, algorithm="tid", save_sql=script)
    assert len(replayed_until(script, "entries3", duck).select("basket").distinct()) == 2
    after_pass_one = script.read_text().split('CREATE TEMP TABLE "entries2_')[1]
    assert not re.search('(FROM|JOIN) "transactions_', after_pass_one)


@pytest.mark.parametrize(("algorithm", "c4"), [("apriori", 1), ("ais", 5), ("setm", 5)])
def test_the_baselines_count_more_candidates(site, algorithm, c4):
    data = baskets("123 124 134 135 234 12345")
    result = site.mine(data, min_count=2, algorithm=algorithm)
    l3 = {word for word in words(result.itemsets) if len(word) == 3}
    assert l3 == {"123", "124", "134", "135", "234"}
    assert candidates(result)[3] == c4


def test_hybrid_switches_once_the_candidates_get_fewer(site):
    result = site.mine(baskets("abcde*3 fg*2"), min_count=2, algorithm="hybrid")
    assert candidates(result) == [7, 21, 10, 5, 1]
    assert [done.method for done in result.passes] == ["scan", "apriori", "apriori", "tid", "tid"]


def test_hybrid_does_not_switch_while_its_table_would_not_fit(duck):
    duck.query(
        "CREATE TABLE sales AS SELECT tid, item, 1000000 AS times "
        "FROM range(3) baskets(tid), range(5) items(item)"
    )
    result = duck.mine(algorithm="hybrid", weight="times", memory_limit="100MB")
    assert {done.method for done in result.passes} == {"scan", "apriori"}


def test_the_borders(site):
    data = [["Chips", "Pizza"], ["Beer", "Chips"], ["Chips", "Pizza", "Wine"], ["Wine"]]
    result = site.mine(data, min_count=2)
    assert words(result.itemsets) == {"Chips": 3, "Pizza": 2, "Wine": 2, "ChipsPizza": 2}
    assert set(words(result.maximal)) == {"Wine", "ChipsPizza"}
    assert set(words(result.negative_border)) == {"Beer", "ChipsWine", "PizzaWine"}


def test_condensed_itemsets(site):
    result = site.mine(baskets("abc*2 ab a d"), min_count=2)
    assert words(result.maximal) == {"abc": 2}
    assert words(result.closed) == {"a": 4, "ab": 3, "abc": 2}
    assert set(words(result.generators)) == {"a", "b", "c"}


@pytest.mark.parametrize("algorithm", ["packed", "apriori", "tid", "hybrid", "ais", "setm"])
def test_a_saved_script_rebuilds_the_result_elsewhere(duck, tmp_path, algorithm):
    data = baskets("abcd*3 abc ab*2 cd e")
    result = duck.mine(data, min_count=2, algorithm=algorithm, save_sql=tmp_path / "run.sql")
    assert itemsets_of(result.itemsets) == oracle.itemsets(data, 2)
    assert "abc>d" in arrows(result.rules)
    elsewhere = type(duck)(tmp_path / "other.duckdb")
    elsewhere.load(data)
    script = (tmp_path / "run.sql").read_text()
    for _ in range(2):
        elsewhere.query(script)
        assert elsewhere.tables() == duck.tables()
    for table in result.run.tables:
        everything = f"SELECT * FROM {table} ORDER BY ALL"
        assert elsewhere.query(everything) == duck.query(everything), table


def test_the_walk_through_is_what_a_run_gives():
    examples = Path(__file__).parents[2] / "examples"
    page = runpy.run_path(str(examples / "four_baskets.py"))["walk"]()
    assert (examples / "four_baskets.md").read_text() == page + "\n"
    assert "| 2 3 5 | 2 |" in page
