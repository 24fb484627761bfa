"""The four layouts, and what is inferred about them, on tables of every engine."""

import pytest

from sqlapriori import SqlAprioriError, UsageError, sources
from sqlapriori.core.options import Options
from sqlapriori.core.progress import Progress
from sqlapriori.engines import database
from sqlapriori.workspace import Workspace
from tests import oracle
from tests.reading import itemsets_of, words

BASKETS = [["a", "b", "c"], ["a", "b"], [], ["b"], ["a", "c"]]
COUNTS = oracle.itemsets([set(basket) for basket in BASKETS])
ALL = {"min_count": 1, "rules": False}


class Choices(Progress):
    def __init__(self):
        self.said = []

    def chose(self, choice):
        self.said.append(choice)


def lines_read(site, result):
    """The lines, read again with the stored options, as the `baskets` command reads them."""
    with database(site.db).connect() as engine:
        lines = sources.read(Workspace(engine), None, result.run.options, Progress()).lines
        relation = engine.dialect.quote(lines.relation)
        return set(engine.rows(f"SELECT basket_1, item FROM {relation}"))


@pytest.mark.every_engine
def test_a_list_column_is_the_baskets_layout(site):
    rows = [(["a", "b", "c", "a"],), (["a", None, "b"],), ([],), (["b"],), (["a", "c"],), (None,)]
    site.create("sales", {"things": "TEXT[]"}, rows)
    result = site.mine(**ALL)
    assert itemsets_of(result.itemsets) == COUNTS
    assert (result.run.transactions, result.run.options.layout) == (6, "baskets")


def test_a_list_of_numbers_keeps_its_type_and_rows_of_one_key_are_one_basket(site):
    rows = [(1, [10, 2]), (1, [3]), (2, [2]), (None, [2, 3])]
    site.create("sales", {"tid": "INTEGER", "things": "INTEGER[]"}, rows)
    result = site.mine(transaction="tid", item="things", **ALL)
    assert itemsets_of(result.itemsets) == oracle.itemsets([{2, 3, 10}, {2}])
    assert result.run.rows_ignored == 1


@pytest.mark.parametrize("separator", ["|", ", ", ".", " "])
def test_a_text_column_is_split_literally_and_trimmed(site, separator):
    rows = [(n, f" {separator.join(basket)} {separator}") for n, basket in enumerate(BASKETS)]
    site.create("sales", {"id": "INTEGER", "goods": "TEXT"}, rows)
    result = site.mine(item_separator=separator, **ALL)
    assert (itemsets_of(result.itemsets), result.run.transactions) == (COUNTS, 5)


def test_padded_item_columns(site):
    rows = [(n, *[*basket, None, None, None][:3]) for n, basket in enumerate(BASKETS)]
    columns = {"order_id": "INTEGER", "item_1": "TEXT", "item_2": "TEXT", "item_3": "TEXT"}
    site.create("sales", columns, rows)
    assert itemsets_of(site.mine(**ALL).itemsets) == COUNTS


@pytest.mark.every_engine
def test_onehot_cells_of_every_type(site):
    columns = {"a": "BOOLEAN", "b": "INTEGER", "c": "DOUBLE", "d": "TEXT"}
    rows = [
        (True, 3, 0.5, "Yes"),
        (True, 1, float("nan"), "0"),
        (False, -1, 0.0, "no"),
        (None, 1, None, None),
        (True, None, 2.0, " 2.5"),
    ]
    site.create("sales", columns, rows)
    result = site.mine(layout="onehot", **ALL)
    assert itemsets_of(result.itemsets) == oracle.itemsets(map_sets("abcd", "ab", "", "b", "acd"))
    assert result.run.transactions == 5


def map_sets(*baskets):
    return [set(basket) for basket in baskets]


def test_onehot_is_inferred_and_its_id_is_no_item(site):
    rows = [(n + 7, *(int(item in basket) for item in "abc")) for n, basket in enumerate(BASKETS)]
    site.create("sales", dict.fromkeys(["order_id", *"abc"], "INTEGER"), rows)
    progress = Choices()
    assert itemsets_of(site.mine(progress=progress, **ALL).itemsets) == COUNTS
    assert progress.said == [
        "Using --layout onehot --transaction order_id, with items from 3 columns"
    ]


@pytest.mark.parametrize(
    ("names", "rows"),
    [
        ("order_id a b", ["110", "101", "210", "201", "310"]),
        ("id item_1 item_2", ["1a", "1b", "2ab", "3a"]),
    ],
)
def test_an_inferred_id_is_the_key(site, names, rows):
    site.create("sales", dict.fromkeys(names.split(), "TEXT"), [[*row, None][:3] for row in rows])
    result = site.mine(**ALL)
    assert (words(result.itemsets), result.run.transactions) == ({"a": 3, "b": 2, "ab": 2}, 3)


def test_a_repeated_customer_is_no_key_but_a_note(duck):
    duck.create("sales", dict.fromkeys(["member", *"ab"], "INTEGER"), [(7, 1, 0), (7, 0, 1)])
    result = duck.mine(**ALL)
    assert result.run.transactions == 2
    assert "add --transaction member" in result.notes[0]


@pytest.mark.parametrize(("name", "numbers"), [("No", "125"), ("#", "123"), ("Kunde", "456")])
@pytest.mark.parametrize("layout", [None, "onehot"])
def test_row_numbers_are_no_item(duck, name, numbers, layout):
    rows = [(int(n), *flags) for n, flags in zip(numbers, [(1, 1), (1, 0), (0, 1)], strict=True)]
    duck.create("sales", dict.fromkeys([name, *"ab"], "INTEGER"), rows)
    assert words(duck.mine(layout=layout, **ALL).itemsets) == {"a": 2, "b": 2, "ab": 1}


def test_row_numbers_are_no_attribute_but_rising_ages_are(duck):
    duck.create("sales", {"age": "INTEGER", "PassengerId": "INTEGER"}, [(8, 1), (9, 2), (10, 3)])
    found = words(duck.mine(layout="categorical", **ALL).itemsets)
    assert found == {"age=8": 1, "age=9": 1, "age=10": 1}


def test_an_empty_column_is_neither_basket_nor_item(site):
    names = dict.fromkeys(["receipt_no", "order_id", "sku", "product"], "TEXT")
    site.create("sales", names, [(None, "1", None, "a"), (None, "1", None, "b")])
    assert words(site.mine(**ALL).itemsets) == {"a": 1, "b": 1, "ab": 1}


@pytest.mark.every_engine
def test_brackets_around_a_cell_are_no_part_of_its_items(site):
    cells = ["{a,b}", "(a, b)", "['a', 'b']", 'c("a", "b")', "frozenset({'a', 'b'})", "('a',)"]
    cells += ["{}", "set()", "(new) a, b (large)", "[a, b (large)]"]
    site.create("sales", {"goods": "TEXT"}, [(cell,) for cell in cells])
    result = site.mine(item_separator=",", max_length=1, **ALL)
    assert words(result.itemsets) == {"a": 7, "b": 5, "(new) a": 1, "b (large)": 2}


@pytest.mark.every_engine
def test_a_list_column_of_flags_is_a_question(site):
    site.create("sales", {"sold": "INTEGER[]"}, [([1, 1, 0],), ([0, 1, 1],)])
    with pytest.raises(SqlAprioriError, match="one-hot matrix"):
        site.mine()
    found = itemsets_of(site.mine(layout="onehot", **ALL).itemsets)
    assert found == oracle.itemsets([{1, 2}, {2, 3}])


@pytest.mark.parametrize("key", [None, "n"])
def test_wide_onehot_is_read_a_few_columns_at_a_time(duck, key):
    flags = ", ".join(f"range % 700 IN ({n}, {n + 1}) AS p{n}" for n in range(600))
    duck.query(f"CREATE TABLE sales AS SELECT range AS n, {flags} FROM range(1400)")
    result = duck.mine(transaction=key, where="n < 1300", memory_limit="128MB", **ALL)
    baskets = [{f"p{p}" for p in (n % 700 - 1, n % 700) if 0 <= p < 600} for n in range(1300)]
    assert (itemsets_of(result.itemsets), result.run.transactions) == (
        oracle.itemsets(baskets),
        1300,
    )


def test_onehot_refuses_a_cell_that_is_no_flag(site):
    site.create("sales", {"a": "TEXT", "town": "TEXT"}, [("1", "0"), ("1", "Oslo")])
    with pytest.raises(SqlAprioriError, match="column town holds Oslo"):
        site.mine(layout="onehot")


def test_categorical_items_name_their_column(site):
    site.create("sales", {"smoker": "TEXT", "member": "TEXT"}, [("yes", "no"), ("no", "yes")])
    result = site.mine(layout="categorical", max_length=1, **ALL)
    items = ("smoker=yes", "smoker=no", "member=yes", "member=no")
    assert itemsets_of(result.itemsets) == {(item,): 1 for item in items}
    with pytest.raises(SqlAprioriError, match="--layout categorical"):
        site.mine()


@pytest.mark.every_engine
def test_bins_hold_equal_numbers_and_leave_few_values_alone(site):
    sizes = [0.5, 1.0, 2.0, 2.0, 30.0, 1e7, None, float("nan")]
    rows = [(size, n % 2) for n, size in enumerate(sizes)]
    site.create("sales", {"size": "DOUBLE", "sold": "INTEGER"}, rows)
    assert words(site.mine(bins=3, max_length=1, **ALL).itemsets) == {
        "size=0.5 to 1": 2,
        "size=2": 2,
        "size=30 to 10000000": 2,
        "sold=0": 4,
        "sold=1": 4,
    }


def test_bins_follow_where_and_weight(site):
    rows = [(1, 3), (2, 1), (3, 1), (4, 1), (99, 50)]
    site.create("sales", {"age": "INTEGER", "n": "INTEGER"}, rows)
    result = site.mine(bins=2, weight="n", where="age < 99", **ALL)
    assert words(result.itemsets) == {"age=1": 3, "age=2 to 4": 3}


@pytest.mark.parametrize(
    ("options", "cells", "prefix"),
    [
        ({"layout": "onehot"}, {"a": "INTEGER"}, ""),
        ({"layout": "baskets"}, {"a": "TEXT[]"}, ""),
        ({"layout": "categorical"}, {"k": "TEXT"}, "k="),
    ],
)
def test_where_by_and_weight_in_each_row_layout(site, options, cells, prefix):
    cell = {"INTEGER": 1, "TEXT[]": ["a"], "TEXT": "a"}[next(iter(cells.values()))]
    rows = [("x", 2, cell), ("x", 100, cell), ("y", 3, cell), ("y", 1, None)]
    site.create("sales", {"shop": "TEXT", "n": "INTEGER"} | cells, rows)
    result = site.mine(where="n < 100", by="shop", weight="n", **options, **ALL)
    assert {(row["shop"], *row["items"], row["support"]) for row in result.itemsets} == {
        ("x", f"{prefix}a", 1.0),
        ("y", f"{prefix}a", 0.75),
    }
    assert lines_read(site, result) == {(1, f"{prefix}a"), (3, f"{prefix}a"), (4, None)}


@pytest.mark.parametrize(
    "options",
    [
        {"layout": "onehot", "value": "tid"},
        {"layout": "categorical", "label": "item"},
        {"layout": "long", "item_separator": ","},
        {"layout": "long", "item": ["tid", "item"]},
        {"layout": "onehot", "bins": 3},
        {"transaction": "tid", "item": "tid"},
        {"delimiter": ";"},
        {"header": False},
    ],
)
def test_an_option_that_does_not_apply_is_a_usage_error(duck, options):
    with pytest.raises(UsageError):
        duck.mine(BASKETS, **options)


def make(duck, names, row=None):
    duck.create("sales", dict.fromkeys(names.split(), "TEXT"), [row or names.split()])


@pytest.mark.parametrize(
    ("names", "basket", "item"),
    [
        ("household_id store_id basket_id product_id quantity", "basket_id", "product_id"),
        ("Date Time Transaction Item", "Transaction", "Item"),
        ("order_id sku tags", "order_id", "sku"),
        ("page session_id", "session_id", "page"),
        ("id product", "id", "product"),
    ],
)
def test_plain_columns_are_inferred_and_announced(duck, names, basket, item):
    make(duck, names)
    progress = Choices()
    duck.mine(progress=progress, **ALL)
    assert progress.said == [f"Using --transaction {basket} --item {item}"]


@pytest.mark.parametrize(
    ("names", "offer"),
    [
        (
            "order_id product_name product_id",
            "--transaction order_id --item product_id --label product_name",
        ),
        ("order_id session_id item", "--transaction order_id --item item"),
        ("member date item", "--transaction COLUMN --item item"),
        ("product category", "--transaction COLUMN --item product"),
        ("order_id total", "--transaction order_id --item COLUMN"),
        ("x y", "--transaction x --item y"),
    ],
)
def test_doubtful_columns_are_a_question(duck, names, offer):
    make(duck, names)
    with pytest.raises(SqlAprioriError, match=offer):
        duck.mine()


def test_joined_items_are_not_taken_for_one(duck):
    make(duck, "order_id items", ("1", "a;b"))
    with pytest.raises(SqlAprioriError, match="--item items --item-separator ';'"):
        duck.mine()


def test_row_numbers_follow_the_source_on_a_connection_that_keeps_no_order(duck):
    duck.query("CREATE TABLE sales AS SELECT [range + 1] AS items FROM range(400000)")
    duck.query("SET preserve_insertion_order = false")
    options = Options(table="sales")
    with database(duck.db).connect() as engine:
        lines = sources.read(Workspace(engine), None, options, Progress()).lines
        assert engine.rows(f"SELECT count(*) FROM {lines.relation} WHERE basket_1 = item") == [
            (400000,)
        ]
    assert duck.query("SELECT current_setting('preserve_insertion_order')") == [(False,)]


@pytest.mark.every_engine
def test_a_taxonomy_file_serves_every_engine(site, tmp_path):
    (tmp_path / "kinds.csv").write_text("name,kind,top\napple,fruit's\\,\npear,fruit's\\,\n")
    data = [["apple", "pear"], ["apple", "milk"], ["milk"]]
    result = site.mine(data, taxonomy="kinds.csv", min_count=2, rules=False)
    assert words(result.itemsets) == {"apple": 2, "milk": 2, "kind=fruit's\\": 2}
    assert result.run.options.taxonomy == str(tmp_path / "kinds.csv")


def test_a_taxonomy_table_wins_over_a_file(duck, tmp_path):
    (tmp_path / "kinds").write_text("name,kind\na,file\n")
    duck.create("kinds", {"name": "TEXT", "kind": "TEXT"}, [("a", "table")])
    assert words(duck.mine([["a"]], taxonomy="kinds", **ALL).itemsets) == {"a": 1, "kind=table": 1}
