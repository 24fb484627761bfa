"""An item that the user names is found as the database compares it."""

import pytest

from sqlapriori import SqlAprioriError
from tests.reading import words

# The column's type, two spellings of one item, how the user names it, and two other items.
CASES = {
    "duckdb": [
        ("TEXT COLLATE NOCASE", "Rye", "RYE", "rYe", "jam", "tea"),
        ("INTERVAL", "24 hours", "1 day", "1440 minutes", "1 hour", "2 hours"),
    ],
    "postgres": [
        ("citext", "Rye", "RYE", "rYe", "jam", "tea"),
        ("CHAR(5)", "rye", "rye ", "rye  ", "jam", "tea"),
        ("NUMERIC", "1.50", "1.500", "1.5", "2", "3"),
        ("INTERVAL", "24 hours", "1 day", "1440 minutes", "1 hour", "2 hours"),
    ],
    "every": [
        ("DECIMAL(4, 2)", "1.50", "1.5", "1.5", "2", "3"),
        ("FLOAT8", "-0.0", "0.0", "-0", "2", "3"),
        ("INTEGER", "7", "7", "7.0", "2", "3"),
        ("DATE", "2024-01-02", "2024-01-02", "2024-1-2", "2024-02-02", "2024-03-03"),
    ],
}


def load(site, table, type_, rows):
    site.query(f"CREATE TABLE {table} (tid INTEGER, item {type_})")
    site.query(f"INSERT INTO {table} VALUES " + ", ".join(f"({t}, '{item}')" for t, item in rows))


def cases(engine):
    return pytest.mark.parametrize("case", CASES[engine], ids=lambda case: case[0])


@cases("every")
def test_numbers_and_dates(site, case):
    assert_found_by_every_option(site, case)


@cases("duckdb")
def test_duckdbs_own_types(duck, case):
    assert_found_by_every_option(duck, case)


@cases("postgres")
def test_postgres_own_types(postgres_site, case):
    assert_found_by_every_option(postgres_site, case)


def assert_found_by_every_option(site, case):
    type_, one, other, name, jam, tea = case
    if type_ == "citext":
        site.query("CREATE EXTENSION IF NOT EXISTS citext")
    load(site, "sales", type_, [(1, one), (1, jam), (2, other), (2, jam), (3, tea)])
    assert len(site.mine(min_count=2, exclude=name, rules=False).itemsets) == 1
    result = site.mine(min_count=2, antecedent=name)
    assert len(result.rules) == len(result.rules.containing(name, "antecedent")) == 1
    assert [row["tid"] for row in result.baskets(name)] == [1, 2]
    assert len(result.cross_sell(name)) == len(result.recommend(name)) == 1
    assert len(result.recommend(jam, method="pairs", exclude=name)) == 1
    if site.name == "duckdb":
        assert len(site.query(f"FROM sales_recommend(['{name}', 'no such thing'])")) == 1
    load(site, "carts", type_, [(1, other)])
    assert len(result.recommend(table="carts")) == 1
    if site.name == "duckdb" or type_ not in ("DATE", "INTERVAL"):
        load(site, "texts", "TEXT", [(1, name), (2, "no such thing")])
        assert len(result.recommend(table="texts")) == 1
    with pytest.raises(SqlAprioriError, match="no item 'no such thing'"):
        site.mine(consequent="no such thing")


@pytest.mark.every_engine
def test_a_number_is_not_rounded_to_find_an_item(site):
    result = site.mine([[2, 3], [2, 3], [4]], min_count=2)
    assert [len(result.recommend(name)) for name in ("1.5", 2.0)] == [0, 1]
    site.load([["1.5"], ["02"], ["x"]], "carts")
    assert [row["tid"] for row in result.recommend(table="carts")] == [1]
    if site.name == "duckdb":
        assert site.query("FROM sales_recommend(['1.5'])") == []


def test_a_label_goes_before_another_spelling_of_an_item(duck):
    rows = [(1, 7, "tea"), (1, 8, "jam"), (2, 1, "007"), (2, 2, "gin")]
    duck.create("sales", {"tid": "INTEGER", "item": "INTEGER", "name": "TEXT"}, rows)
    assert [row["label"] for row in duck.mine(label="name", min_count=1).recommend("007")] == [
        "gin"
    ]
    assert duck.query("SELECT label FROM sales_recommend(['007'])") == [("gin",)]


def test_excluding_an_absent_item_is_a_note(site):
    result = site.mine([["a", "bag"], ["a"]], exclude=["bag", "bags"], min_count=1)
    assert words(result.itemsets) == {"a": 2}
    assert "--exclude: the data has no item 'bags'. Did you mean 'bag'?" in result.notes
