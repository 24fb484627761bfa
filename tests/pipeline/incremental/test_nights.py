"""Each night stores a full run's result, and mines only the new rows wherever it can."""

import json
from pathlib import Path

import duckdb
import pytest

import sqlapriori
from sqlapriori import SqlAprioriError
from tests.pipeline.incremental.shop import Shop, contents, why_in_full
from tests.reading import words

OLD = "abc*20 ab*10 cd*9 de*5 ef*3 a*20 g*33"


def opened(site, **options):
    """A shop of 100 baskets over two days, after its first run."""
    shop = Shop(
        site, **options if options.keys() & {"min_count"} else {"min_support": 0.1} | options
    )
    shop.sell(OLD, 1)
    shop.rows[-10:] = [(tid, item, 2, *rest) for tid, item, _, *rest in shop.rows[-10:]]
    assert "no earlier run" in why_in_full(shop.run())
    return shop


@pytest.mark.parametrize("options", [{}, {"by": "store", "max_length": 2}, {"min_count": 31}])
def test_the_reserve_is_no_part_of_a_first_result(duck, options):
    shop = Shop(duck, min_support=0.1, **options)
    shop.sell(OLD + " uvw*10", 1)
    assert "no earlier run" in shop.night()


@pytest.mark.every_engine
def test_a_night_with_every_kind_of_news(site):
    shop = Shop(site, min_support=0.1, max_length=2, by="store", weight="w", rules=False)
    shop.sell(OLD, 1)
    shop.sell("ab*3 c", 2, None, 2)
    assert why_in_full(shop.run())
    # More of the last day, late lines with and without a mark, a new item and a new group.
    shop.sell("de*7 xy*14", 2)
    shop.rows += [(31, "a", 3, "north", 1), (101, "c", None, None, 2)]
    shop.sell("ab*5 b", 3, "east", 3)
    result = shop.run()
    assert not why_in_full(result)
    found = {(row["store"], tuple(row["items"])): row["count"] for row in result.itemsets}
    assert found == shop.expected(5, 0.1, 2, by="store", weight="w")
    shop.rows[0] = (1, "d", 1, "north", 1)
    assert "older rows" in why_in_full(shop.run())
    sqlapriori.drop("sales", db=site.db)
    assert set(site.tables()) == {"sales"}


def test_itemsets_become_frequent_and_drop_out(site):
    shop = opened(site)
    assert "cd" not in words(sqlapriori.load(db=site.db).itemsets)
    # cd was in the reserve, ef was below it, and xy is new.
    shop.sell("cd*5 ef*12 xy*14", 3)
    assert shop.night() is None
    found = words(sqlapriori.load("sales", db=site.db).itemsets)
    assert (found["cd"], found["ef"], found["xy"]) == (14, 15, 14)
    shop.sell("g*30", 4)
    assert shop.night() is None
    assert not {"cd", "ef", "xy"} & set(words(sqlapriori.load("sales", db=site.db).itemsets))


def test_an_itemset_that_creeps_up_is_not_missed(duck):
    shop = opened(duck, min_count=10, rules=False)
    for day in range(3, 12):
        shop.sell("ef", day)
        result = shop.run()
        assert not why_in_full(result)
        assert words(result.itemsets).get("ef") == (day + 1 if day >= 9 else None)


def test_a_night_with_no_new_rows(site):
    assert opened(site).night() is None


@pytest.mark.parametrize("day", [2, 3, None])
def test_late_lines_join_old_baskets(duck, day):
    shop = opened(duck)
    # Into settled baskets, into one of the last day, and an item that the basket has already.
    shop.rows += [(tid, "c", day, "north", 1) for tid in (1, 21, 22, 40, 100)]
    assert shop.night() is None
    shop.rows += [(tid, "c", day, "north", 1) for tid in (23, 100)]
    assert shop.night() is None


EDITS = {
    "deleted": lambda rows: rows[1:],
    "deleted on the last day": lambda rows: rows[:-1],
    "updated": lambda rows: [(1, "z", 1, "north", 1), *rows[1:]],
    "updated on the last day": lambda rows: [*rows[:-1], (100, "z", 2, "north", 1)],
    "traded": lambda rows: [
        (1, "g", *rows[0][2:]),
        *rows[1:-11],
        (90, "a", 1, "north", 1),
        *rows[-10:],
    ],
    "backdated": lambda rows: [*rows, (500, "a", 1, "north", 1)],
    "regrouped": lambda rows: [(1, "a", 1, "south", 1), *rows[1:]],
    "reweighed": lambda rows: [(*row[:4], 2 if row[0] == 1 else 1) for row in rows],
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_change_to_older_rows_is_seen(site, edit):
    shop = opened(site, by="store", weight="w", rules=False)
    shop.rows = EDITS[edit](shop.rows)
    result = shop.run()
    assert "older rows" in why_in_full(result)
    found = {(row["store"], tuple(row["items"])): row["count"] for row in result.itemsets}
    assert found == shop.expected(5, 0.1, by="store", weight="w")


@pytest.mark.parametrize(
    "options",
    [
        {"where": "item <> 'b'"},
        {"exclude": "a"},
        {"max_length": 2},
        {"max_length": 1},
        {"antecedent": "a", "consequent": ["b", "c"]},
        {"label": "store", "category": "day"},
        {"value": "day", "customer": "w"},
        {"by": "day"},
        {"transaction": ["tid", "store"], "algorithm": "apriori"},
        {"incremental": "tid", "transaction": None},
        {"incremental": "day * 2 AS twice", "significant": 0.5},
        {"query": "SELECT * FROM sales", "into": "sales"},
    ],
    ids=lambda options: "-".join(options),
)
def test_other_options_stay_incremental(duck, options):
    shop = opened(duck, **options)
    shop.sell("cd*5 ef*12 ac*30", 3, "south")
    assert shop.night() is None


def test_a_condition_that_moves_on(duck):
    shop = opened(duck)
    shop.sell("cd*5", 3)
    assert shop.night(where="day <= 3") is None
    assert "older rows" in shop.night(where="day > 1")


def test_a_lookup_may_change_its_labels_but_not_its_items(duck):
    def products(name_of_a, kind_of_a):
        rows = [("a", name_of_a, kind_of_a), *((item, item.upper(), item) for item in "bcdefgx")]
        duck.create("products", {"item": "TEXT", "name": "TEXT", "kind": "TEXT"}, rows)

    products("Tea", "a")
    shop = opened(duck, join="products", item="kind", label="name")
    products("Green tea", "a")
    shop.sell("ax*15", 3)
    assert shop.night() is None
    products("Green tea", "g")
    assert "older rows" in shop.night()


def test_an_exclusion_that_moves_to_another_item(duck):
    def products(bag):
        rows = [(item, "Bag" if item == bag else item.upper()) for item in "abcdefg"]
        duck.create("products", {"item": "TEXT", "name": "TEXT"}, rows)

    products("a")
    shop = opened(duck, join="products", label="name", exclude="Bag")
    products("g")
    assert "left out" in shop.night()


def test_a_taxonomy_may_grow_but_not_change(site):
    def kinds(*rows):
        columns = {"item": "TEXT", "kind": "TEXT", "aisle": "TEXT"}
        site.create("kinds", columns, [("a", "fruit", "left"), ("c", "milk", "right"), *rows])

    kinds(("unsold", "fruit", "right"))
    shop = opened(site, taxonomy="kinds", rules=False)
    kinds(("unsold", "fruit", "right"), ("x", "fruit", "left"))
    shop.sell("dx*15", 3)
    assert shop.night() is None
    kinds(("x", "fruit", "left"))
    assert "taxonomy" in shop.night()
    kinds(("x", "fruit", "left"), ("d", "milk", "right"))
    assert "older rows" in shop.night()


def test_changed_options(duck):
    shop = opened(duck)
    assert shop.night(min_confidence=0.9, threads=1) is None
    sqlapriori.load("sales", db=duck.db).derive_rules(min_confidence=0.1)
    shop.sell("cd*5", 3)
    assert shop.night() is None
    assert "--min-support has changed" in shop.night(min_support=0.03)
    assert "--top-k" in shop.night(min_support=None, top_k=3)
    shop.run()
    assert not shop.run(incremental=None).summary()["incremental"]
    assert not [name for name in duck.tables() if "state" in name]
    assert "no earlier run" in shop.night()


def test_a_changed_type_or_a_lost_table(duck):
    shop = opened(duck)
    duck.query("ALTER TABLE sales ALTER day TYPE TEXT")
    assert "type" in why_in_full(duck.mine(**shop.options))
    duck.query("DROP TABLE sales__state_items")
    assert "no earlier run" in why_in_full(duck.mine(**shop.options))


def test_a_late_line_with_another_weight_is_refused(duck):
    shop = opened(duck, weight="w")
    shop.rows.append((1, "z", 3, "north", 2))
    with pytest.raises(SqlAprioriError, match="--weight w varies"):
        shop.run()


def test_long_new_baskets_that_are_alike(duck):
    long = [f"x{number}" for number in range(40)]
    shop = Shop(duck, min_count=50, rules=False)
    shop.sell([[item] for item in long for _ in range(50)], 1)
    shop.run()
    # Their subsets cannot be listed, but there is slack enough to pass over them.
    shop.sell([long] * 3, 2)
    assert shop.night() is None
    shop.sell([long] * 9, 3)
    assert "too many itemsets" in shop.night()


def test_a_reserve_over_the_limit_does_not_refuse_a_result_within_it(duck):
    shop = Shop(duck, min_count=10, max_results=20, rules=False)
    shop.sell("abcdefgh*9 xy*200", 1)
    shop.night()
    shop.sell("xy", 2)
    assert shop.night() is None


def test_chosen_thresholds_are_kept_until_a_full_run(duck):
    shop = Shop(duck)
    shop.sell(OLD, 1)
    first = shop.run().run
    shop.sell("ab*3000 ac*3000", 2)
    result = shop.run()
    assert not why_in_full(result)
    assert (result.run.options, result.run.chosen) == (first.options, first.chosen)
    printed = {name: getattr(first.options, name) for name in first.chosen}
    assert contents(result)[0] == contents(shop.run(**printed, incremental=None, into="full"))[0]
    del shop.rows[0]
    assert "older rows" in shop.night()


@pytest.mark.parametrize("new", ["uvwxyz*100", "stuvwxyz*100"])
def test_chosen_thresholds_that_no_longer_fit_are_chosen_again(duck, new):
    shop = Shop(duck, max_results=200)
    shop.sell(OLD, 1)
    shop.run()
    assert not shop.night(min_confidence=0.9)
    shop.sell(new, 2)
    assert "too many itemsets" in shop.night()


def test_a_large_first_load_with_one_mark_and_rare_items(duck):
    """The load is too large to copy, and its rare items have not been counted."""
    duck.query(
        """CREATE TABLE sales AS SELECT range // 4 AS tid, 0 AS batch,
            CASE WHEN range % 4 = 0 THEN range % 3 ELSE 3 + range // 8 % 40000 END AS item
        FROM range(2100000)"""
    )
    options = {"incremental": "batch", "min_count": 100}
    duck.mine(**options)
    assert duck.query("SELECT count(*) FROM sales__state_lines") == [(0,)]
    duck.query("INSERT INTO sales SELECT -1 - range // 2, 1, 7 * (range % 2) FROM range(190)")
    result = duck.mine(**options)
    assert not why_in_full(result)
    assert contents(result) == contents(duck.mine(min_count=100, into="full"))
    duck.query("INSERT INTO sales VALUES (5, 0, 9)")
    assert "older rows" in why_in_full(duck.mine(**options))


@pytest.mark.parametrize("marks", [("9", "10", "11"), ("30/12/2024", "31/12/2024", "01/01/2025")])
def test_a_folder_of_files_on_the_command_line(cli, tmp_path, marks):
    for night, mark in enumerate(marks):
        rows = [
            f"{night}{tid},{item},{mark}\n" for tid in range(9) for item in "abc"[: 1 + tid % 3]
        ]
        (tmp_path / f"sold{9 - night}.csv").write_text("".join(["order_id,item,day\n", *rows]))
        command = ("run", "sold*.csv", "--into", "shop", "--min-support", "30%", "--json")
        summary = json.loads(cli(*command, "--incremental", "day").stdout)
        assert (summary["incremental"], summary["transactions"]) == (night > 0, 9 * (night + 1))
    found = words(sqlapriori.load().itemsets)
    assert found == {"a": 27, "b": 18, "c": 9, "ab": 18, "ac": 9, "bc": 9, "abc": 9}


def test_a_basket_in_each_row(duck):
    columns = {"day": "INTEGER", "tea": "INTEGER", "jam": "INTEGER"}
    rows = [(1, 1, 1), (1, 1, 0), (2, 1, 1)]
    duck.create("sales", columns, rows)
    duck.mine(incremental="day", min_count=2)
    duck.create("sales", columns, [*rows, (2, 1, 1), (3, 0, 1)])
    result = duck.mine(incremental="day", min_count=2)
    assert not why_in_full(result)
    assert words(result.itemsets) == {"tea": 4, "jam": 4, "jamtea": 3}


@pytest.mark.parametrize(
    "mark",
    [
        "TIMESTAMP '2024-01-01 10:00:00.5'",
        "CAST(0.1 AS DOUBLE PRECISION)",
        "'it''s'",
        "CAST('0190a1b2-0000-7000-8000-000000000000' AS UUID)",
        "TRUE",
    ],
)
def test_marks_of_other_types(site, mark):
    site.query(f"CREATE TABLE sales AS SELECT 1 AS tid, CAST('a' AS TEXT) AS item, {mark} AS mark")
    site.mine(incremental="mark", min_count=1)
    site.query(f"INSERT INTO sales VALUES (1, 'b', {mark}), (2, 'a', {mark})")
    result = site.mine(incremental="mark", min_count=1)
    assert not why_in_full(result)
    assert words(result.itemsets) == {"a": 2, "b": 1, "ab": 1}


def test_a_saved_script_replays_on_its_own(duck):
    shop = opened(duck)
    shop.sell("cd*5", 3)
    result = shop.run(save_sql="night.sql")
    assert "--save-sql" in why_in_full(result)
    expected = words(result.itemsets)
    duck.db.execute(Path("night.sql").read_text())
    assert words(sqlapriori.load(db=duck.db).itemsets) == expected
    assert shop.night() is None


def test_an_emptied_table_leaves_the_result_and_its_state(duck):
    shop = opened(duck)
    duck.query("DELETE FROM sales")
    with pytest.raises(SqlAprioriError, match="no baskets"):
        duck.mine(**shop.options)
    assert shop.night() is None


def test_the_state_goes_to_the_output_database():
    for day in (1, 2):
        with duckdb.connect("shop.duckdb") as shop:
            shop.execute("CREATE TABLE IF NOT EXISTS sales (tid INTEGER, item TEXT COLLATE NOCASE)")
            shop.execute(
                "INSERT INTO sales VALUES (?, ?), (?, 'tea')", [day, ("Rye", "RYE")[day - 1], day]
            )
        options = {"table": "sales", "incremental": "tid", "min_count": 1}
        result = sqlapriori.mine(db="shop.duckdb", output_db="out.duckdb", **options)
    assert not why_in_full(result)
    assert [row["count"] for row in result.itemsets] == [2, 2, 2]
