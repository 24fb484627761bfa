"""`compare`: the stored rules in two sets of baskets, against plain Python and SciPy."""

import csv
import gzip
import os
import random
import re
from pathlib import Path

import duckdb
import pandas
import pytest
from scipy.stats import fisher_exact

import sqlapriori
from sqlapriori import SqlAprioriError
from tests import oracle
from tests.mining.test_brute_force import shop

COLUMNS = {
    "store": "TEXT",
    "week": "INTEGER",
    "tid": "INTEGER",
    "item": "INTEGER",
    "times": "INTEGER",
}
KEYS = {"transaction": "tid", "item": "item"}


def sales(stores=("north", None), weights=(0, 1, 2, 5)):
    """Habits change after week 1, and item 7 is no longer sold."""
    chance, baskets = random.Random(1), []
    for number, store in enumerate(stores):
        baskets += [(store, 1, items) for items in shop(number, 80)]
        baskets += [(store, 2, [i for i in items if i != 7]) for items in shop(number + 10, 60)]
    return [
        (store, week, tid, item, times)
        for tid, (store, week, items) in enumerate(baskets)
        for times in [chance.choice(weights)]
        for item in items or [None]
    ]


def baskets_of(rows, week, store=..., names=lambda item: {item}):
    found = {}
    for in_store, in_week, tid, item, times in rows:
        if in_week == week and store in (..., in_store):
            found.setdefault(tid, (set(), times))[0].update(names(item))
    return list(found.values())


def measures(rule, baskets):
    left, right = set(rule["antecedent"]), set(rule["consequent"])
    n, x, a, c = (
        sum(times for items, times in baskets if wanted <= items)
        for wanted in (set(), left | right, left, right)
    )
    return {
        "count": x,
        "antecedent_count": a,
        "support": x / n if n else None,
        "confidence": x / a if a else None,
        "lift": x * n / (a * c) if a * c else None,
    }


def holm(p_values):
    passed = set()
    for step, p in enumerate(sorted(p_values)):
        if p * (len(p_values) - step) >= 0.05:
            break
        passed.add(p)
    return [p in passed for p in p_values]


def check(result, table, sets):
    """`sets` gives the two lists of (items, weight) for a row."""
    rows, p_values = list(table), []
    by = result.run.options.by

    def keys(rules):
        return sorted((str(row.get(by)), row["rule"]) for row in rules)

    assert keys(rows) == keys(result.rules)
    for row in rows:
        a, b = (measures(row, baskets) for baskets in sets(row))
        for side, expected in (("a", a), ("b", b)):
            assert {name: row[f"{name}_{side}"] for name in expected} == pytest.approx(expected)
        cells = [[one["count"], one["antecedent_count"] - one["count"]] for one in (a, b)]
        p_values.append(fisher_exact(cells).pvalue)
    assert [row["p_value"] for row in rows] == pytest.approx(p_values, rel=1e-6, abs=1e-300)
    assert [row["changed"] for row in rows] == holm(p_values)
    return rows


@pytest.mark.every_engine
def test_groups_and_weights(site):
    rows = sales()
    site.create("sales", COLUMNS, rows)
    result = site.mine(
        **KEYS, where="week = 1", by="store", weight="times", min_count=15, max_length=3
    )
    found = check(
        result,
        result.compare("week = 1", "week = 2"),
        lambda row: [baskets_of(rows, week, row["store"]) for week in (1, 2)],
    )
    assert {row["changed"] for row in found} == {True, False}
    assert any(row["confidence_b"] is None for row in found)
    assert found[0]["changed"]
    assert found[0]["change"] == found[0]["confidence_b"] - found[0]["confidence_a"]
    assert result.compared.notes == []
    assert site.query("SELECT count(*) FROM sales_comparison") == [(len(found),)]
    assert "sales_comparison" in result.run.tables


def test_the_conditions_and_the_customer_may_come_from_a_lookup(site):
    rows = sales(["north"], [1])
    site.create("sales", {"tid": "INTEGER", "item": "INTEGER"}, [row[2:4] for row in rows])
    orders = {(tid, week, tid % 3) for _, week, tid, _, _ in rows}
    site.create("orders", dict.fromkeys(("tid", "week", "who"), "INTEGER"), sorted(orders))
    result = site.mine(**KEYS, join="orders", customer="who", min_count=20)
    assert {row["customers"] for row in result.rules} == {3}
    sets = [baskets_of(rows, week) for week in (1, 2)]
    check(result, result.compare("week = 1", "week = 2"), lambda _: sets)


def test_taxonomy(site):
    rows = sales(["north"], [1])
    site.create("sales", COLUMNS, rows)
    site.create("tree", {"item": "INTEGER", "kind": "TEXT"}, [(i, "xyz"[i % 3]) for i in range(8)])
    result = site.mine(**KEYS, taxonomy="tree", min_count=25, max_length=3)

    def names(item):
        return set() if item is None else {str(item), f"kind={'xyz'[item % 3]}"}

    sets = [baskets_of(rows, week, names=names) for week in (1, 2)]
    found = check(result, result.compare("week = 1", "week = 2"), lambda _: sets)
    assert any("kind=" in row["rule"] for row in found)


@pytest.mark.parametrize("layout", ["baskets", "onehot", "categorical"])
def test_layouts_whose_baskets_have_no_id(layout):
    weeks = {week: baskets_of(sales(["north"], [1]), week) for week in (1, 2)}
    held = [(week, items - {None}) for week in weeks for items, _ in weeks[week]]
    yes, spelling = ("y", "i{}=y") if layout == "categorical" else (1, "i{}")
    no = None if layout == "categorical" else 0
    columns = {f"i{i}": [yes if i in items else no for _, items in held] for i in range(8)}
    if layout == "baskets":
        columns = {"bought": [[f"i{i}" for i in items] for _, items in held]}
    frame = pandas.DataFrame({"week": [week for week, _ in held], **columns})
    result = sqlapriori.mine(frame, layout=layout, item=list(columns), min_count=10)
    sets = [
        [({spelling.format(i) for i in items}, 1) for one, items in held if one == week]
        for week in weeks
    ]
    assert check(result, result.compare("week = 1", "week = 2"), lambda _: sets)
    assert result.compared.baskets_both == 0


def test_p_values_of_small_lopsided_and_huge_tables(site):
    chance = random.Random(2)
    cells = [(1, 0, 0, 1), (3, 1, 1, 3), (2, 2, 2, 2), (5, 0, 7, 0), (1, 5, 0, 0), (1, 2, 2, 3)]
    cells += [(9, 0, 0, 9000), (1, 999, 30, 70_000), (10**6, 10**6, 10**6 + 3000, 10**6)]
    cells += [(10**5, 10**4, 10**4, 10**5), (900, 100, 300, 700), (400, 3, 40, 90)]
    cells += [[1 + int(10 ** chance.uniform(0, 3)) for _ in range(4)] for _ in range(25)]
    baskets = [
        (str(table), week, items, times)
        for table, (both_a, left_a, both_b, left_b) in enumerate(cells)
        for week, both, left in ((1, both_a, left_a), (2, both_b, left_b))
        for items, times in (([1, 2], both), ([1], left))
    ]
    rows = [
        (store, week, tid, item, times)
        for tid, (store, week, items, times) in enumerate(baskets)
        for item in items
    ]
    site.create("sales", COLUMNS, rows)
    result = site.mine(**KEYS, by="store", weight="times", min_count=1, min_confidence=0)
    found = check(
        result,
        result.compare("week = 1", "week = 2"),
        lambda row: [baskets_of(rows, week, row["store"]) for week in (1, 2)],
    )
    assert len(found) == 2 * len(cells)
    assert "no basket in one of the sets" in result.compared.notes[0]


def test_random_halves_seldom_differ(duck):
    result = duck.mine(shop(3, count=600), min_count=30, min_confidence=0.2)
    alarms = 0
    for salt in range(20):
        half = f"hash(tid * 100 + {salt}) % 2"
        comparison = result.compare(f"{half} = 0", f"{half} = 1")
        alarms += bool(len(comparison.where("changed", "=", True)))
    assert result.run.rule_count > 50
    assert alarms <= 2


def test_the_runs_own_rows_are_the_default_and_an_overlap_is_noted(site):
    site.create("sales", COLUMNS, sales(["north"], [1]))
    result = site.mine(**KEYS, where="week = 1", min_count=10)
    counts = {row["rule"]: row["count_a"] for row in result.compare(against="week >= 1")}
    assert counts == {row["rule"]: row["count"] for row in result.rules}
    compared = result.compared
    assert (compared.where, compared.baskets_a, compared.baskets_b) == ("week = 1", 80, 140)
    assert compared.notes[0].startswith("Baskets in both sets: 80.")


def test_a_refusal_leaves_the_last_comparison(site):
    rows = sales(["north", "south"], [1])
    site.create("sales", COLUMNS, rows)
    result = site.mine(**KEYS, by="store", weight="times", min_count=10)
    with pytest.raises(SqlAprioriError, match="no stored comparison"):
        len(result.comparison)
    before, tables = list(result.compare("week = 1", "week = 2")), site.tables()

    def refused(where, against, message):
        with pytest.raises(SqlAprioriError, match=message):
            result.compare(where, against)
        assert list(sqlapriori.load("sales", db=site.db).comparison) == before

    refused("week = 3", "week = 1", '--where "week = 3" selects no basket')
    refused("week = 1", "week = 3", '--against "week = 3" selects no basket')
    refused("week = 1", "weak = 2", "(?s)--against.*weak")
    refused("week = 1", None, "--against")
    refused("store = 'north'", "store = 'south'", "mine without --by")
    site.create("sales", COLUMNS, [*rows, ("north", 2, 80, 1, 9)])
    refused("week = 1", "week = 2", "--weight times varies")
    assert site.tables() == tables
    site.query("DROP TABLE sales")
    refused("week = 1", "week = 2", "is gone")


def test_new_rules_take_the_comparison_away(duck):
    duck.create("sales", COLUMNS, sales())
    result = duck.mine(**KEYS, min_count=10)
    assert len(result.compare("week = 1", "week = 2"))
    result.derive_rules(min_lift=1000)
    with pytest.raises(SqlAprioriError, match="no rules to compare"):
        result.compare("week = 1", "week = 2")
    assert not result.has_comparison


def test_a_group_column_may_not_hide_one_of_the_comparison(duck):
    duck.create("sales", COLUMNS, sales())
    result = duck.mine(**KEYS, query="SELECT *, store AS changed FROM sales", by="changed")
    with pytest.raises(SqlAprioriError, match="--by changed"):
        result.compare("week = 1", "week = 2")


@pytest.mark.parametrize("prefix", ["plain", "rich"])
def test_a_result_of_the_first_format(prefix):
    packed = Path(__file__).parents[1] / "store/stored/format-1.duckdb.gz"
    Path("old.duckdb").write_bytes(gzip.decompress(packed.read_bytes()))
    with duckdb.connect("old.duckdb") as db:
        db.execute("CREATE TABLE sales (store TEXT, tid INTEGER, item TEXT)")
        baskets = enumerate(oracle.baskets("abc*2 ab ac bc d"))
        lines = [(tid, item) for tid, items in baskets for item in items]
        db.executemany("INSERT INTO sales VALUES ('north', ?, ?)", lines)
        db.execute("CREATE TABLE kinds AS FROM (VALUES ('a', 'x'), ('b', 'y')) AS t (item, kind)")
    result = sqlapriori.load(prefix)
    rows = result.compare("tid % 2 = 0", "tid % 2 = 1")
    counts = {row["rule"]: row["count_a"] + row["count_b"] for row in rows}
    assert counts == {row["rule"]: row["count"] for row in result.rules}


def test_the_command_prints_what_rose_and_fell_and_exports_every_rule(cli):
    spring = [["tea", "jam"]] * 40 + [["tea"]] * 10 + [["rye", "ham"]] * 10 + [["rye"]] * 40
    autumn = [["tea", "jam"]] * 10 + [["tea"]] * 40 + [["rye", "ham"]] * 45 + [["rye"]] * 5
    lines = [
        f"{season}{order},{item},{item.title()},{season}\n"
        for season, baskets in (("spring", spring), ("autumn", autumn))
        for order, items in enumerate(baskets)
        for item in items
    ]
    Path("orders.csv").write_text("order_id,item,name,season\n" + "".join(lines))
    cli("run", "orders.csv", "--item", "item", "--label", "name", "--min-count", 5)
    assert "no stored comparison" in cli("compare", status=1).stderr
    assert "--against" in cli("compare", "--where", "season = 'spring'", status=2).stderr

    shown = cli("compare", "--where", "season = 'spring'", "--against", "season = 'autumn'")
    summary, rose, fell = shown.stdout.split("\n\n")
    assert summary.startswith("Of 4 rules, 2 changed")
    assert re.search(r"{Rye} => {Ham} +20.00% +90.00% +\+70.00% +10 +45 ", rose)
    assert re.search(r"{Tea} => {Jam} +80.00% +20.00% +-60.00% +40 +10 ", fell)
    assert "b: 100 baskets, season = 'autumn'" in shown.stderr

    cli("compare", "--output", "changes.csv", "--memory-limit", "128MB")
    with Path("changes.csv").open() as file:
        assert [row["changed"] for row in csv.DictReader(file)] == ["true"] * 2 + ["false"] * 2
    same = cli("compare", "--where", "order_id < 'b'", "--against", "season = 'autumn'")
    assert "none changed" in same.stdout
    assert "Baskets in both sets: 100" in same.stderr


def test_a_result_stored_apart_from_its_source(cli):
    with duckdb.connect("shop.duckdb") as db:
        db.from_df(pandas.DataFrame(sales(), columns=list(COLUMNS))).create("sales")
    keys = ("--transaction", "tid", "--item", "item", "--min-count", 10)
    cli("run", "--db", "shop.duckdb", "--output-db", "out.duckdb", "--table", "sales", *keys)
    compare = ("compare", "--db", "out.duckdb", "--where", "week = 1", "--against", "week = 2")
    assert "--source-db" in cli(*compare, status=1).stderr
    assert "Fell most" in cli(*compare, "--source-db", "shop.duckdb").stdout


def test_a_glob_is_read_as_it_matches_now():
    Path("till [1]").mkdir()
    Path("till [1]/w1.csv").write_text("tid,item,week\n1,a,1\n1,b,1\n2,a,1\n")
    os.chdir("till [1]")
    result = sqlapriori.mine("w*.csv", min_count=1, min_confidence=1)
    Path("w2.csv").write_text("tid,item,week\n3,b,2\n4,b,2\n")
    os.chdir("..")
    (rule,) = result.compare("week = 1", "week = 2")
    assert (rule["antecedent_count_a"], rule["antecedent_count_b"]) == (1, 2)
