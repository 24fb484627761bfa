"""Lookups and expressions give what the table joined beforehand gives."""

import json
import random
from pathlib import Path

import duckdb
import pandas
import polars
import pytest

import sqlapriori
from sqlapriori import SqlAprioriError, UsageError
from tests import oracle
from tests.reading import itemsets_of, words

ALL = {"min_count": 1, "rules": False}
SALES = {"order_id": "INTEGER", "product_id": "INTEGER", "quantity": "INTEGER"}
LINES = [(1, 1, 2), (1, 2, 1), (2, 1, 1), (2, 2, 3), (2, 3, 1), (3, 3, 5), (3, 9, 1), (4, 9, 1)]
PRODUCTS = "product_id,name,aisle_id,price\n1,Tea,10,$1.50\n2,Jam,20,$2.00\n3,Rye,20,$4.00\n"


@pytest.fixture
def shop(site):
    """Product 9 and order 4 are in no lookup."""
    site.create("sales", SALES, LINES)
    orders = [(1, "N", "paid"), (2, "S", "paid"), (3, "S", "void"), (None, "", ""), (None, "", "")]
    site.create("orders", {"order_id": "INTEGER", "store": "TEXT", "status": "TEXT"}, orders)
    site.create("aisles", {"id": "INTEGER", "name": "TEXT"}, [(10, "drink"), (20, "food")])
    Path("products.csv").write_text(PRODUCTS)
    return site


def write(name, columns, rows):
    Path(name).write_text("\n".join(",".join(map(str, row)) for row in [columns, *rows]))


@pytest.mark.every_engine
def test_a_chain_of_a_file_and_tables_serves_every_option(shop):
    result = shop.mine(
        join=["products.csv", "aisles", "orders"],
        on=["product_id", "aisle_id=id", "order_id"],
        label="products.name",
        category="aisles.name",
        where="status = 'paid'",
        by="lower(store) AS shop",
        value="quantity * price AS revenue",
        **ALL,
    )
    assert {
        (r["shop"], *r["labels"]): r["value"] for r in result.itemsets if len(r["items"]) < 3
    } == {
        ("n", "Tea"): 3,
        ("n", "Jam"): 2,
        ("n", "Tea", "Jam"): 5,
        ("s", "Tea"): 1.5,
        ("s", "Jam"): 6,
        ("s", "Rye"): 4,
        ("s", "Tea", "Jam"): 7.5,
        ("s", "Tea", "Rye"): 5.5,
        ("s", "Jam", "Rye"): 10,
    }
    assert {r["label"]: r["category"] for r in result.items}["Rye"] == "food"
    assert "no match in products.csv, such as product_id = 9: 2." in result.notes[0]
    assert "no match in orders, such as order_id = 4: 1." in result.notes[1]
    assert [tuple(row.values()) for row in result.baskets(["Tea"])] == [("n", 1), ("s", 2)]


def test_lines_without_a_match_stay(shop):
    plain = itemsets_of(shop.mine(**ALL).itemsets)
    for options in (
        {},
        {"label": "name"},
        {"category": "name || '!' AS loud", "label": "quantity"},
    ):
        result = shop.mine(join="products.csv", **options, **ALL)
        assert itemsets_of(result.itemsets) == plain
        assert [note for note in result.notes if "product_id = 9: 2." in note]
    result = shop.mine(join="products.csv", item="name", **ALL)
    assert result.run.transactions == 4
    assert itemsets_of(result.itemsets) == oracle.itemsets(
        [{"Tea", "Jam"}, {"Tea", "Jam", "Rye"}, {"Rye"}]
    )


def test_the_basket_the_weight_and_the_customer_may_come_from_a_lookup(shop):
    visits = [(1, 7, 2, "ann"), (2, 7, 2, "ann"), (3, 8, 3, "bob"), (4, 9, 1, "bob")]
    write("visits.csv", ["Order ID", "visit", "times", "who"], visits)
    options = {"transaction": "visit", "weight": "times", "customer": "who"}
    result = shop.mine(join="visits.csv", item="product_id", max_length=1, **options, **ALL)
    found = {row["items"][0]: (row["count"], row["customers"]) for row in result.itemsets}
    assert found == {1: (2, 1), 2: (2, 1), 3: (5, 2), 9: (4, 1)}


@pytest.mark.parametrize("options", [{}, {"label": "name"}, {"item": "name"}])
@pytest.mark.parametrize("again", ["2", "002", "2.0"])
def test_a_repeated_key_is_refused(shop, options, again):
    Path("products.csv").write_text(f"{PRODUCTS}{again},Honey,20,$1\n")
    with pytest.raises(
        SqlAprioriError, match=r"products.csv has 2 rows with the key product_id = 2"
    ):
        shop.mine(join="products.csv", **options)


def test_keys_that_the_source_holds_equal_are_repeats(duck):
    duck.create("sales", {"tid": "INTEGER", "item": "TEXT COLLATE NOCASE"}, [(1, "tea")])
    duck.create("goods", {"item": "TEXT", "kind": "TEXT"}, [("Tea", "a"), ("TEA", "b")])
    with pytest.raises(SqlAprioriError, match="2 rows with the key"):
        duck.mine(join="goods", by="kind")


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (("TEXT", "0", "007", "10.0", "1.5", "x", ""), ("INTEGER", 0, 7, 10, 2, 1, 100)),
        (("TEXT", "0", "7.50", "12345678", "1"), ("DOUBLE", 0.0, 7.5, 12345678.0, 10.0)),
        (("BIGINT", 0, 7, 2**63 - 1, 2), ("TEXT", "0", "07", str(2**63 - 1), "1.5", "9" * 19)),
        (("DOUBLE", 0.0, 7.0, 10.0, 1.5), ("INTEGER", 0, 7, 10, 2)),
    ],
)
def test_keys_of_different_types_match_as_numbers(site, ours, theirs):
    site.create("sales", {"tid": "INTEGER", "sku": ours[0]}, list(enumerate(ours[1:])))
    site.create(
        "goods", {"sku": theirs[0], "name": "TEXT"}, list(zip(theirs[1:], "abcdef", strict=False))
    )
    assert words(site.mine(join="goods", item="name", **ALL).itemsets) == dict.fromkeys("abc", 1)


def test_a_key_may_have_parts_be_an_expression_or_be_a_date(duck):
    duck.query("CREATE TABLE sales AS SELECT 1 tid, 'a' item, 'N' store, DATE '2024-12-25' sold")
    write("days.csv", ["store", "sold", "note"], [("N", "25.12.2024", "x"), ("n", "1.1.2024", "y")])
    for on, found in {"store,sold": "x", "sold": "x", "lower(store) AS store": "y"}.items():
        assert words(duck.mine(join="days.csv", on=on, item="note", **ALL).itemsets) == {found: 1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"join": "aisles"}, "Which column joins aisles.*--on OURS=THEIRS"),
        ({"join": ["products.csv", "aisles"], "on": "product_id"}, "once for each --join"),
        ({"join": "sales"}, "Both have: order_id, product_id, quantity"),
        ({"join": "order"}, "no table or view 'order'.*orders"),
        ({"join": "orders", "on": "order_id=number"}, "in orders: there is no column 'number'"),
        ({"join": "orders", "by": "stor"}, "--by: there is no column 'stor'.*store"),
        ({"join": "orders", "where": "statu = 'x'"}, "--where: there is no column 'statu'.*status"),
        ({"join": "orders", "value": "store"}, "--value needs a number column"),
        (
            {"join": ["products.csv", "aisles"], "on": ["product_id", "aisle_id=id"], "by": "name"},
            "products.name or aisles.name",
        ),
        ({"by": "quantity / 2"}, "EXPRESSION AS name"),
        ({"by": "quantit / 2 AS half"}, "--by: there is no column 'quantit'.*quantity"),
        ({"by": "nothing(quantity) AS half"}, "^--by: "),
        ({"by": "1 AS a", "value": "2 AS a"}, "two expressions are called a"),
        ({"by": "1 AS quantity", "weight": "quantity"}, "another name"),
        ({"by": "1 AS a; DROP TABLE sales; SELECT 1 AS a"}, "no column"),
        ({"value": "sum(quantity) AS total"}, "--value: It must give a value for each row"),
        ({"where": "quantity >"}, "--where"),
    ],
)
def test_what_is_wrong_is_named(shop, options, message):
    with pytest.raises(SqlAprioriError, match=message) as raised:
        shop.mine(**options)
    assert "Binder" not in str(raised.value)


def test_a_shared_id_is_not_taken_for_the_key(duck):
    duck.query("CREATE TABLE sales AS SELECT 5 id, 1 order_id, 2 product_id, 'old' AS name")
    duck.query("CREATE TABLE products AS SELECT 2 id, 'Tea' title")
    with pytest.raises(SqlAprioriError, match="--on product_id=id"):
        duck.mine(join="products")
    duck.query("ALTER TABLE products RENAME title TO name")
    for label, shown in {"name": "old", "products.name": "Tea"}.items():
        result = duck.mine(join="products", on="product_id=id", label=label)
        assert [row["label"] for row in result.items] == [shown]


def test_expressions_name_each_other_and_a_column_of_that_name_wins(site):
    rows = [(1, "a", 1, "x"), (1, "B", 1, "x"), (2, "A", 30, "y"), (3, "b", 31, "y")]
    site.create(
        "sales", {"tid": "INTEGER", "item": "TEXT", "week": "INTEGER", "1 AS n": "TEXT"}, rows
    )
    result = site.mine(
        item="lower(item) AS item",
        define="week > 26 AS late",
        by="CASE WHEN late THEN 'b' ELSE 'a' END -- a comment\n AS half",
        where="half = 'b' OR item = 'B'",
        **ALL,
    )
    assert {(r["half"], *r["items"]) for r in result.itemsets} == {
        ("a", "b"),
        ("b", "a"),
        ("b", "b"),
    }
    assert {row["1 AS n"] for row in site.mine(by="1 AS n", **ALL).itemsets} == {"x", "y"}


def test_rows_keep_their_numbers_through_a_join(site):
    chance = random.Random(1)
    rows = [(chance.randrange(40), ["a", f"row{n}"]) for n in range(1, 300)]
    site.create("sales", {"shop": "INTEGER", "things": "TEXT[]"}, rows)
    site.create("shops", {"shop": "INTEGER", "town": "TEXT"}, [(n, "x") for n in range(0, 9000, 2)])
    result = site.mine(join="shops", where="town IS NULL", min_count=9, rules=False)
    odd = [n for n, (shop, _) in enumerate(rows, 1) if shop % 2]
    assert [row["basket"] for row in result.baskets(["a"])] == odd


@pytest.mark.parametrize("options", [{}, {"weight": "times"}, {"where": "kind <> 'k1'"}])
def test_items_from_a_lookup_are_those_of_the_joined_table(site, options):
    chance = random.Random(2)
    skus = [None, *range(30)]
    rows = [(t or None, chance.choice(skus), t % 2, t % 3) for t in range(60) for _ in range(4)]
    site.create("sales", dict.fromkeys(["tid", "sku", "shop", "times"], "INTEGER"), rows)
    goods = [(n, f"k{n % 6}" if n % 7 else None, f"d{n % 4}") for n in range(25)]
    site.create("goods", {"sku": "INTEGER", "kind": "TEXT", "dept": "TEXT"}, goods)
    options |= {"transaction": "tid", "item": "kind", "by": "shop", "category": "dept"}
    options |= {"label": "times", "value": "sku", "min_count": 3}
    joined = site.mine(query="SELECT * FROM sales LEFT JOIN goods USING (sku)", **options)
    result = site.mine(join="goods", **options)
    for table in ("items", "itemsets"):
        assert list(getattr(result, table)) == list(getattr(joined, table))
    assert set(joined.notes) < set(result.notes)


def test_a_list_or_a_flag_may_be_an_expression():
    write("flags.csv", ["tea", "jam"], [(1, 0), (1, 1)])
    result = sqlapriori.mine("flags.csv", layout="onehot", item=["tea", "jam = 0 AS plain"], **ALL)
    assert words(result.itemsets) == {"tea": 2, "plain": 1, "plaintea": 1}
    result = sqlapriori.mine("flags.csv", item="string_split('a,b', ',') AS both", **ALL)
    assert words(result.itemsets) == {"a": 2, "b": 2, "ab": 2}


FRAME = {"product_id": [1, 2, 3], "name": ["Tea", "Jam", "Rye"]}


@pytest.mark.parametrize(
    "frame",
    [pandas.DataFrame(FRAME).set_index("product_id"), polars.DataFrame(FRAME)],
    ids=range(2),
)
def test_a_frame_is_known_only_to_the_result_that_was_mined(shop, frame):
    result = shop.mine(join=frame, item="name", min_count=1).derive_rules(min_confidence=0.4)
    assert [(r["order_id"], r["item"]) for r in result.recommend(table="sales")] == [(1, "Rye")]
    assert len(result.baskets(["Rye"])) == 2
    with pytest.raises(SqlAprioriError, match="was a data frame"):
        len(sqlapriori.load(db=shop.db).baskets(["Rye"]))
    shop.mine(join=frame, label="name", **ALL)
    assert len(sqlapriori.load(db=shop.db).baskets(["Rye"])) == 2


def test_recommend_reads_another_table_as_the_run_read_its_own(shop):
    result = shop.mine(join=["products.csv", "orders"], item="upper(name) AS name", min_count=1)
    shop.create("carts", {"cart_id": "INTEGER", "product_id": "INTEGER"}, [(7, 1)])
    shop.create("named", {"cart_id": "INTEGER", "item": "TEXT"}, [(7, "TEA")])
    for table in ("carts", "named"):
        assert [(r["cart_id"], r["item"]) for r in result.recommend(table=table, limit=1)] == [
            (7, "JAM")
        ]


def test_files_and_frames_as_the_source_from_any_folder(cli, tmp_path, monkeypatch):
    write("lines.csv", SALES, LINES)
    Path("products.csv").write_text(PRODUCTS)
    duckdb.sql("COPY (FROM 'products.csv') TO 'products.parquet'")
    options = ["--item", "name", "--by", "order_id // 2 AS pair", "--min-count", 1]
    for lookup in ("products.csv", "prod*.parquet"):
        said = cli("run", "lines.csv", "--join", lookup, *options).stderr
        assert "--on product_id" in said
    frame = pandas.DataFrame(LINES, columns=list(SALES))
    result = sqlapriori.mine(frame, join="products.csv", transaction="order_id", item="name", **ALL)
    assert words(result.itemsets)["JamTea"] == 2
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    found = sqlapriori.load(db="../lines.duckdb").baskets(["Rye"])
    assert [tuple(row.values()) for row in found] == [(1, "2"), (1, "3")]


def test_a_lookup_may_be_another_sheet():
    with pandas.ExcelWriter("shop.xlsx", engine="xlsxwriter") as book:
        pandas.DataFrame(LINES, columns=list(SALES)).to_excel(book, sheet_name="Sales", index=False)
        pandas.DataFrame(FRAME).to_excel(book, sheet_name="Goods", index=False)
    result = sqlapriori.mine("shop.xlsx", join="shop.xlsx#Goods", item="goods.name", **ALL)
    assert len(result.baskets(["Tea", "Jam"])) == 2


def test_a_query_over_files_needs_no_database(cli):
    write("lines.csv", SALES, LINES)
    query = "SELECT order_id, product_id FROM 'lines.csv' WHERE quantity < 5"
    assert sqlapriori.mine(query=query).run.transactions == 4
    for _ in range(2):
        assert json.loads(cli("run", "--query", query, "--json").stdout)["transactions"] == 4
    assert [path.name for path in Path().glob("*.duckdb")] == ["apriori.duckdb"]
    Path("apriori.duckdb").unlink()
    with pytest.raises(UsageError, match="Which database"):
        sqlapriori.mine(query="SELECT * FROM shop.sales")


def test_a_group_that_splits_baskets_is_reported(shop):
    result = shop.mine(join="products.csv", by="aisle_id", **ALL)
    assert "split, because aisle_id differs between their lines: 3." in "".join(result.notes)
    assert "split" not in "".join(shop.mine(join="orders", by="store", **ALL).notes)


@pytest.mark.parametrize("as_file", [False, True])
def test_numbers_are_no_ancestors_unless_chosen(site, as_file):
    columns = {"product": "TEXT", "aisle": "TEXT", "price": "DOUBLE", "shelf": "INTEGER"}
    site.create("kinds", columns, [("a", "007", 2.49, 3)])
    write("kinds.csv", columns, [("a", "007", "$2.49", 3)])
    options = {"taxonomy": "kinds.csv" if as_file else "kinds", "max_length": 1, **ALL}
    result = site.mine([["a"]], **options)
    assert set(words(result.itemsets)) == {"a", "aisle=007"}
    assert "no ancestors: price, shelf" in result.notes[0]
    assert "--ancestor shelf" in result.notes[0]
    result = site.mine(ancestor="shelf", **options)
    assert set(words(result.itemsets)) == {"a", "shelf=3"}
    assert len(result.baskets(["shelf=3"])) == 1
    assert len(site.mine(ancestor="*", **options).itemsets) == 4
