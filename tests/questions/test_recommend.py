"""Recommendations for one basket, a table of them, and through the stored macro."""

import random

import duckdb
import pandas
import polars
import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sqlapriori
from sqlapriori import SqlAprioriError, UsageError
from tests.oracle import baskets
from tests.questions.advice import Adviser
from tests.sites.duckdb import DuckDBSite

SHOP = baskets("az*3 bz*2 ab c*3")


def scores(rows):
    assert [row["rank"] for row in rows] == list(range(1, len(rows) + 1))
    return [(row["item"], row["confidence"], row["lift"]) for row in rows]


def items_of(rows):
    return [row["item"] for row in rows]


def by_basket(table, key="tid"):
    found = {}
    for row in table:
        found.setdefault(row.pop(key), []).append(row)
    return found


@pytest.mark.every_engine
def test_each_item_comes_once_with_its_best_rule(site):
    result = site.mine(SHOP, min_count=2, min_confidence=0.6)
    advice = {
        "rank": 1,
        "item": "z",
        "confidence": 0.75,
        "lift": 1.35,
        "count": 3,
        "antecedent": ["a"],
        "consequent": ["z"],
        "rule": "{a} => {z}",
    }
    assert list(result.recommend(["a", "b"])) == [advice]
    site.load([["a", "b"], ["a", "z"], ["unseen"], []], "carts")
    assert list(result.recommend(table="carts")) == [{"tid": 0, **advice}]


@pytest.mark.parametrize("basket", [["a", "z"], ["unseen"], [], [None], "c"])
def test_nothing_to_recommend_is_no_error(site, basket):
    assert list(site.mine(SHOP, min_count=2, min_confidence=0.6).recommend(basket)) == []


def test_a_rule_without_lift_recommends_nothing(site):
    result = site.mine(baskets("ab*2 b*2"), min_count=1)
    assert len(result.rules) == 2
    assert len(result.recommend("a")) == len(result.recommend(table="sales")) == 0


@given(
    data=st.lists(st.lists(st.integers(1, 7), min_size=1, max_size=6), min_size=4, max_size=25),
    carts=st.lists(st.lists(st.integers(1, 8), min_size=1, max_size=6), min_size=1, max_size=6),
    confidence=st.sampled_from([0.0, 0.5]),
)
def test_every_route_agrees_with_brute_force(site, data, carts, confidence):
    result = site.mine(data, min_count=2, min_confidence=confidence)
    site.load(carts, "carts")
    stored = by_basket(result.recommend(table="carts"))
    for tid, cart in enumerate(carts):
        rows = [*iter(result.recommend(cart))]
        assert scores(rows) == Adviser(data, 2, confidence).rules(cart)
        assert all(set(row["antecedent"]) <= set(cart) for row in rows)
        assert all(row["item"] in row["consequent"] for row in rows)
        assert stored.get(tid, []) == rows
        if site.name == "duckdb":
            from_macro = site.query(f"SELECT * FROM sales_recommend({cart})")
            assert from_macro == [tuple(row.values()) for row in rows]


@pytest.mark.every_engine
def test_pairs_and_exclusions_agree_with_brute_force(site):
    chance = random.Random(2)
    data = [chance.sample(range(14), chance.randint(1, 4)) for _ in range(60)]
    result, adviser = site.mine(data, min_count=4, min_confidence=0), Adviser(data, 4, 0)
    carts = [data[0] + data[1], [99], [], list(range(12))]
    site.load(carts, "carts")
    stored = by_basket(result.recommend(table="carts", method="pairs", exclude=[3, 77], limit=4))
    for tid, cart in enumerate(carts):
        wanted = [offer for offer in adviser.pairs(cart) if offer[0] != 3][:4]
        assert [(row["item"], row["score"]) for row in stored[tid]] == wanted
    assert [*iter(result.recommend(carts[0], method="pairs", exclude=3, limit=4))] == stored[0]
    first, *others = adviser.rules(carts[0])
    assert scores([*iter(result.recommend(carts[0], exclude=first[0]))]) == others


def test_without_a_limit_pairs_gives_every_partner_and_at_least_five(site):
    result = site.mine(baskets("abcdefgh*2 xy*3 z*4"), min_count=2, max_length=2, rules=False)
    site.load([["a"], ["x"]], "carts")
    stored = by_basket(result.recommend(table="carts", method="pairs"))
    for tid, (item, offers) in enumerate({"a": "bcdefgh", "x": "yzabc"}.items()):
        assert (
            items_of(stored[tid]) == items_of(result.recommend(item, method="pairs")) == [*offers]
        )


def test_a_list_or_a_frame_of_baskets_gets_offers_for_each(site):
    result = site.mine(SHOP, min_count=2, min_confidence=0.6)
    before = site.tables()
    a, b = (list(result.recommend(item)) for item in "ab")
    for lists in ([["a"], ["c"], {"b"}], iter([("a",), (), ("b",)])):
        assert by_basket(result.recommend(lists), "basket") == {1: a, 3: b}
    lines = {"tid": [7, 8], "item": ["a", "b"], "price": [1, 2]}
    stream = pyarrow.table(lines).to_reader()
    for frame in (pandas.DataFrame(lines), polars.LazyFrame(lines), stream):
        assert by_basket(list(result.recommend(frame))) == {7: a, 8: b}
    for column in (pandas.Series(["a"]), polars.Series(["a"]), pyarrow.array(["a"])):
        assert list(result.recommend(column)) == a
    assert site.tables() == before


@pytest.mark.parametrize("items", [[["a"], ["b"]], pandas.DataFrame({"a": ["b"]})])
def test_where_one_list_is_wanted_several_are_refused(duck, items):
    result = duck.mine(SHOP)
    for ask in (result.baskets, result.rules.containing, result.cross_sell):
        with pytest.raises(UsageError, match="one list of items"):
            ask(items)


def test_slices_and_a_limit_change_no_ranking(duck, monkeypatch):
    chance = random.Random(1)
    data = [chance.sample(range(12), chance.randint(1, 7)) for _ in range(300)]
    result = duck.mine(data, min_count=5, min_confidence=0.3)
    whole = list(result.recommend(table="sales"))
    assert max(len(row["antecedent"]) for row in whole) > 2
    for module in ("methods", "carts"):
        monkeypatch.setattr(f"sqlapriori.questions.{module}.LARGEST_SLICE", 50_000)
    assert list(result.recommend(table="sales")) == whole
    assert list(result.recommend(table="sales", limit=2)) == [r for r in whole if r["rank"] <= 2]
    assert list(result.recommend(data[0], limit=1)) == list(result.recommend(data[0]))[:1]


def test_labels_stand_for_their_items(site):
    codes = {"a": (1, "tea"), "b": (2, "tea"), "c": (3, "1"), "z": (9, "milk")}
    rows = [(tid, *codes[item]) for tid, basket in enumerate(SHOP) for item in basket]
    site.create("sales", {"tid": "INTEGER", "item": "INTEGER", "name": "TEXT"}, rows)
    result = site.mine(label="name", min_count=2, min_confidence=0.6)
    (advice,) = result.recommend("tea")
    assert (advice["item"], advice["label"], advice["rule"]) == (9, "milk", "{tea (1)} => {milk}")
    assert list(result.recommend(1)) == list(result.recommend("1")) == [advice]
    assert not list(result.recommend(["tea", "milk"]))


def test_each_group_has_its_own_ranking(site):
    shops = {"north": "ab*3 c*3", "south": "ac*3 b*3", None: "ad*3 b*3"}
    rows = [
        (shop, tid, item)
        for shop, text in shops.items()
        for tid, basket in enumerate(baskets(text))
        for item in basket
    ]
    columns = {"shop": "TEXT", "tid": "INTEGER", "item": "TEXT"}
    site.create("sales", columns, rows)
    result = site.mine(by="shop", min_count=2)
    ranked = [("north", 1, "b"), ("south", 1, "c"), (None, 1, "d")]
    assert [(r["shop"], r["rank"], r["item"]) for r in result.recommend("a", limit=1)] == ranked
    site.create("carts", columns, [(shop, 7, "a") for shop in (*shops, "unseen")])
    # As part of the key, a NULL shop leaves its row without a basket.
    for key, wanted in (("tid", ranked), (["shop", "tid"], ranked[:2])):
        stored = result.recommend(table="carts", transaction=key)
        assert [(r["shop"], r["rank"], r["item"]) for r in stored] == wanted


def test_a_rare_item_fires_the_rules_of_its_ancestors(site):
    kinds = [("apple", "fruit"), ("pear", "fruit"), ("quince", "fruit"), ("milk", "dairy")]
    site.create("kinds", {"item": "TEXT", "kind": "TEXT"}, kinds)
    data = [["apple", "milk"], ["pear", "milk"], ["apple", "milk"], ["soap"], ["soap"]]
    result = site.mine(data, taxonomy="kinds", min_count=2)
    site.query("DROP TABLE kinds")
    assert {"milk", "kind=dairy"} <= set(items_of(result.recommend("quince")))
    assert items_of(result.recommend("apple")) == ["kind=dairy", "milk"]
    site.load([["quince"], ["apple"]], "carts")
    assert by_basket(result.recommend(table="carts")) == {
        0: list(result.recommend("quince")),
        1: list(result.recommend("apple")),
    }


def test_a_table_may_have_other_columns_and_types(site):
    result = site.mine([["1", "2"], ["1", "2"], ["3"]], min_count=2)
    columns = {"day": "INTEGER", "count": "TEXT", "sku": "INTEGER"}
    site.create("carts", columns, [(1, "x", 1), (2, "x", 2), (None, "x", 1), (3, "x", 1)])
    stored = result.recommend(table="carts", transaction=["day", "count"], item="sku")
    found = [(row["day"], row["basket_count"], row["item"]) for row in stored]
    assert found == [(1, "x", "2"), (2, "x", "1"), (3, "x", "2")]
    options = {"transaction": "day", "item": "sku", "where": "day > 2"}
    assert len(result.recommend(table="carts", **options)) == 1


def test_stored_recommendations_belong_to_the_result(site):
    result = site.mine(SHOP, min_count=2, min_confidence=0.7)
    before, earlier = site.tables(), sqlapriori.load(db=site.db)
    with pytest.raises(SqlAprioriError, match="no stored recommendations"):
        _ = result.recommendations
    result.recommend(table="sales")
    loaded = sqlapriori.load(db=site.db)
    assert loaded.run.run_id == earlier.run.run_id
    assert set(loaded.run.tables) == site.tables() - {"sales"} > before - {"sales"}
    assert site.query("SELECT tid, item FROM sales_recommendations") == [(5, "z")]
    result.derive_rules(min_confidence=0.9)
    assert site.tables() == before | {"sales_recommendations"} == {"sales", *result.run.tables}
    assert list(result.recommendations) == []
    result = site.mine(min_count=2, min_confidence=0.7)
    assert site.query("SELECT tid, item FROM sales_recommendations") == []
    result.recommend(table="sales")
    sqlapriori.drop(db=site.db)
    assert site.tables() == {"sales"}


def test_a_table_of_the_users_own_is_not_replaced(site):
    result = site.mine(SHOP, min_count=2)
    site.create("sales_recommendations", {"mine": "INTEGER"}, [(1,)])
    with pytest.raises(SqlAprioriError, match="left alone"):
        result.recommend(table="sales")
    assert site.query("SELECT * FROM sales_recommendations") == [(1,)]


@pytest.mark.parametrize(
    "arguments",
    [{}, {"items": "a", "table": "sales"}, {"items": "a", "limit": 0}, {"items": "a", "item": "x"}],
)
def test_wrong_usage(duck, arguments):
    with pytest.raises(UsageError):
        duck.mine(SHOP).recommend(**arguments)


def test_a_result_without_rules_says_how_to_get_them(duck):
    with pytest.raises(SqlAprioriError, match="derive-rules"):
        duck.mine(SHOP, rules=False).recommend("a")


@pytest.fixture
def shop():
    site = DuckDBSite("shop.duckdb")
    site.load(SHOP)
    site.query("CREATE SCHEMA mined")
    site.db.close()


@pytest.mark.parametrize("output_db", [None, "out.duckdb"])
def test_the_macro_works_in_a_plain_connection(shop, output_db):
    common = {"table": "sales", "db": "shop.duckdb", "output_db": output_db, "min_count": 2}
    sqlapriori.mine(**common, min_confidence=0.9)
    sqlapriori.mine(**common, into="mined.sales")
    with duckdb.connect(output_db or "shop.duckdb", read_only=True) as plain:
        assert plain.sql("SELECT item FROM mined.sales_recommend(['a'])").fetchall() == [("z",)]
        assert plain.sql("SELECT item FROM sales_recommend(['a'])").fetchall() == []
    with duckdb.connect() as plain:
        plain.execute(f"ATTACH '{output_db or 'shop.duckdb'}' AS other; USE other")
        assert plain.sql("SELECT item FROM mined.sales_recommend(['b'])").fetchall() == [("z",)]


@pytest.mark.skipif(duckdb.__version__.startswith("1."), reason="needs DuckDB 2")
def test_the_macro_finds_its_own_tables_from_anywhere(duck):
    names = {"b": "last year", "c": "this_year"}
    for offer, name in names.items():
        sqlapriori.mine(baskets(f"a{offer}*2 z"), db=f"{offer}.duckdb", into="sales", min_count=2)
        duck.query(f"ATTACH '{offer}.duckdb' AS \"{name}\" (READ_ONLY)")
    duck.mine(baskets("ad*2 z"), min_count=2)
    duck.query("CREATE SCHEMA elsewhere")
    for place in ("memory.main", "memory.elsewhere", "this_year"):
        duck.query(f"USE {place}")
        for offer, name in (names | {"d": "memory"}).items():
            offered = duck.query(f"SELECT item FROM \"{name}\".main.sales_recommend(['a'])")
            assert offered == [(offer,)]


def test_the_macro_takes_a_column_and_follows_new_rules(duck):
    result = duck.mine(SHOP, min_count=2, min_confidence=0.7)
    query = """SELECT id, item FROM (VALUES (1, ['a']), (2, ['b'])) AS carts(id, held),
        sales_recommend(held) ORDER BY id"""
    assert duck.query(query) == [(1, "z")]
    result.derive_rules(min_confidence=0.6)
    assert duck.query(query) == [(1, "z"), (2, "z")]
    sqlapriori.drop(db=duck.db)
    assert not duck.query("FROM duckdb_functions() WHERE function_name = 'sales_recommend'")


def test_the_command(shop, cli):
    cli("run", "--table", "sales", "--min-count", 2, "--min-confidence", 0.7)
    shown = cli("recommend", "a", "b", "zz")
    assert "75.00%" in shown.stdout
    assert "{a} => {z}" in shown.stdout
    assert "no item 'zz'" in shown.stderr
    assert cli("recommend", "c").stdout == ""
    assert "Stored 1 recommendation" in cli("recommend", "--table", "sales").stderr
    lines = cli("recommend", "--table", "sales", "--format", "csv").stdout.splitlines()
    assert [line.split(",")[:3] for line in lines] == [["tid", "rank", "item"], ["5", "1", "z"]]
    cli("recommend", status=2)
    shown = cli("recommend", "a", "--method", "pairs", "--exclude", "c", "--exclude", "Z")
    assert [line.split() for line in shown.stdout.splitlines()[2:]] == [
        ["1", "z", "0.67"],
        ["2", "b", "0.00"],
    ]
    assert "--exclude: the data has no item 'Z'. Did you mean 'z'?" in shown.stderr
    cli("recommend", "a", "--method", "cosine", status=2)


def test_the_baskets_may_be_in_another_database(shop, cli):
    result = sqlapriori.mine(table="sales", db="shop.duckdb", output_db="out.duckdb", min_count=2)
    assert items_of(result.recommend(table="sales")) == ["a", "a", "z"]
    command = ("recommend", "--table", "sales", "--db", "out.duckdb")
    assert "--source-db" in cli(*command, status=1).stderr
    assert "{a} => {z}" in cli(*command, "--source-db", "shop.duckdb").stdout
    with duckdb.connect("shop.duckdb") as source:
        assert source.sql("SHOW TABLES").fetchall() == [("sales",)]
