"""Filtering and showing stored results, and the baskets behind an itemset."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas
import pytest

import sqlapriori
from sqlapriori import SqlAprioriError, UsageError
from tests.oracle import baskets
from tests.reading import arrows, words
from tests.sites.duckdb import DuckDBSite

DATA = baskets("abc*2 ab a d")


def store(data, path="shop.duckdb", **options):
    site = DuckDBSite(path)
    site.mine(data, **options)
    site.db.close()


@pytest.fixture
def shop():
    store(DATA, min_count=2)


@pytest.fixture
def printed(cli):
    return lambda *arguments: json.loads(cli(*arguments, "--format", "json").stdout)


@pytest.mark.every_engine
def test_filters_sorting_and_limits_run_in_the_database(site):
    result = site.mine(DATA, min_count=2)
    chosen = result.rules.containing("a", "antecedent").where("confidence", "<", "70%")
    assert arrows(chosen.where("length", "=", 3)) == {"a>bc", "ab>c"}
    assert len(chosen) == 3
    rarest = result.itemsets.containing("b").sort("count", descending=False).head(3)
    assert list(words(rarest)) == ["bc", "abc", "b"]


def test_what_follows_head_applies_to_its_rows(site):
    first = site.mine(DATA, min_count=2).itemsets.head(3)
    assert list(words(first.sort("length"))) == ["ab", "a", "b"]
    assert words(first.where("count", "<", 4)) == {"b": 3, "ab": 3}
    assert not len(first.containing("c"))


def test_a_wrong_filter_names_the_way_out(duck):
    rules = duck.mine(DATA).rules
    with pytest.raises(SqlAprioriError, match="Did you mean 'lift'"):
        len(rules.where("lfit", ">", 1))
    with pytest.raises(UsageError, match="holds numbers"):
        len(rules.where("lift", ">", "1; DROP TABLE sales"))
    with pytest.raises(SqlAprioriError, match="containing"):
        len(rules.where("antecedent", "=", "a"))
    with pytest.raises(UsageError, match="operator"):
        rules.where("lift", "LIKE", 1)


@pytest.mark.parametrize(
    ("arguments", "rules"),
    [
        ("--antecedent a --antecedent b", "ab>c"),
        ("--item c --item b --max-length 2", "b>c c>b"),
        ("--consequent c --min-confidence 60%", "b>c b>ac ab>c"),
        ("--min-count 3", "a>b b>a"),
        ("--min-support 0.6", "a>b b>a"),
        ("--min-lift 1.5 --min-length 3 --max-consequent 1", "ab>c ac>b"),
        ("--max-antecedent 1 --where consequent_length=2", "a>bc b>ac c>ab"),
        ("--filter jaccard>0.7 --filter conviction=inf", "b>a"),
    ],
)
def test_rule_filters(shop, printed, arguments, rules):
    assert arrows(printed("rules", *arguments.split())) == set(rules.split())


@pytest.mark.parametrize(
    ("arguments", "itemsets"),
    [
        ("", "a b ab c ac bc abc"),
        ("--closed", "a ab abc"),
        ("--maximal", "abc"),
        ("--generators", "a b c"),
        ("--negative-border", "d"),
        ("--kind negative-border", "d"),
        ("--kind closed --item b --min-length 3", "abc"),
        ("--sort length --limit 2", "abc ab"),
        ("--sort items --limit 3", "a ab abc"),
        ("--ascending --limit 1", "c"),
    ],
)
def test_kinds_of_itemsets(shop, printed, arguments, itemsets):
    assert list(words(printed("itemsets", *arguments.split()))) == itemsets.split()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("itemsets --closed --maximal", 2, "one kind"),
        ("itemsets --kind open", 2, "one kind"),
        ("rules --format parquet", 2, "--output"),
        ("rules --output rules.txt", 2, ".parquet"),
        ("rules --format csv --output rules.json", 2, "Leave out --format"),
        ("rules --filter lift", 2, "lift>=2"),
        ("rules --where lift", 2, "--where takes one comparison"),
        ("rules --where lfit>2", 1, "--where: There is no column 'lfit'"),
        ("rules --filter lift>high", 2, "--filter: lift holds numbers"),
        ("rules --sort lfit", 1, "--sort: There is no column"),
        ("itemsets --negative-border --min-count 2", 1, "--min-count: There is no column"),
        ("rules --min-support 10", 2, "10%"),
        ("rules --sort lfit", 1, "Did you mean 'lift'"),
        ("rules --item A", 1, "Did you mean 'a'"),
        ("rules --group north", 1, "without --by"),
        ("baskets A", 1, "Did you mean 'a'"),
    ],
)
def test_wrong_options(shop, cli, arguments, status, message):
    outcome = cli(*arguments.split(), status=status)
    assert message in outcome.stderr
    assert outcome.stdout == ""


def test_a_table_shows_the_top_and_data_formats_give_everything(cli):
    store(baskets("abcd*2 ab c"), min_count=2, min_confidence=0)
    shown = cli("rules", "--sort", "cosine")
    assert len(shown.stdout.splitlines()) == 2 + 20
    assert "cosine" in shown.stdout
    assert "The first 20 of 50 rules" in shown.stderr
    assert len(list(csv.DictReader(cli("rules", "--format", "csv").stdout.splitlines()))) == 50
    assert len(cli("rules", "--format", "csv", "--limit", 3).stdout.splitlines()) == 1 + 3
    assert "Wrote 50 rules" in cli("rules", "--output", "rules.parquet").stderr


def test_the_first_rows_of_an_enormous_border_are_shown_without_making_it(cli):
    # 60,000 frequent items make 1.8 billion infrequent pairs.
    query = "SELECT range // 2 AS tid, range % 60000 AS item FROM range(120000)"
    query += " UNION ALL SELECT -range, -range FROM range(1, 30)"
    duckdb.connect("shop.duckdb").close()
    cli("run", "--query", query, "--min-count", 2, "--no-rules")
    shown = cli("itemsets", "--negative-border", "--limit", 2, "--memory-limit", "256MB")
    assert shown.stdout.split()[-4:] == ["-29", "1", "-28", "1"]
    assert "The first 2 of over 100,000 border itemsets" in shown.stderr


def test_closed_and_maximal_mean_within_the_length_limit(duck):
    result = duck.mine(baskets("abc*3"), max_length=2)
    assert list(words(result.closed)) == list(words(result.maximal)) == ["ab", "ac", "bc"]
    assert not len(result.negative_border)


@pytest.mark.parametrize(
    "command",
    ["rules", "itemsets", "recommend a", "cross-sell", "baskets a", "evaluate", "report", "list"],
)
def test_every_reading_command_hands_on_its_memory_limit(shop, cli, command):
    assert "too small" in cli(*command.split(), "--memory-limit", "1MB", status=2).stderr


def test_a_result_keeps_its_resources_and_a_call_may_give_others(shop):
    result = sqlapriori.load(threads=3)
    with result.open() as opened:
        assert opened.engine.threads() == 3
    calls = [
        lambda **limit: result.rules.export("rules.csv", **limit),
        lambda **limit: len(result.recommend("a", **limit)),
        lambda **limit: len(result.cross_sell(**limit)),
        lambda **limit: result.baskets("a", **limit),
        result.report,
    ]
    for call in calls:
        with pytest.raises(UsageError, match="too small"):
            call(memory_limit="1MB")
        with pytest.raises(UsageError, match="Did you mean 'memory_limit'"):
            call(memory="1GB")


def test_a_filter_below_the_mined_threshold_says_so(shop, cli):
    assert "derive-rules --min-confidence 0.1" in cli("rules", "--min-confidence", 0.1).stderr
    assert "Note" not in cli("rules", "--min-confidence", 0.6).stderr


def test_the_terminal_gets_items_as_text_and_unrounded(cli):
    store([["[red]x", "\x1b[2J"]])
    shown = cli("rules").stdout
    assert "[red]x" in shown
    assert "\\x1b[2J" in shown
    with duckdb.connect("shop.duckdb") as db:
        db.execute(
            "CREATE OR REPLACE TABLE sales AS FROM (VALUES (1, 1.2345), (1, 2), (2, 3)) t(tid, x)"
        )
        sqlapriori.mine(db=db, query="SELECT tid, x::DOUBLE AS item FROM sales", into="sales")
    assert "1.2345 " in cli("recommend", "2.0").stdout


@pytest.mark.parametrize("format", ["table", "csv"])
def test_a_closed_pipe_is_quiet(format):
    store(baskets("abcdefgh*2 a"), min_count=2)
    command = [sys.executable, "-m", "sqlapriori", "rules", "--format", format, "--limit", "900"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"antecedent" in process.stdout.readline()
        process.stdout.close()
        assert b"Error" not in process.stderr.read()


def test_a_copy_of_the_file_reads_the_same_with_plain_sql(shop):
    result = sqlapriori.load()
    result.recommend(table="sales")
    shutil.copy("shop.duckdb", "renamed.duckdb")

    def contents(connection, catalog=""):
        return [
            connection.sql(f"FROM {catalog}{table} ORDER BY ALL").fetchall()
            for table in result.run.tables
        ]

    with duckdb.connect("shop.duckdb") as original:
        stored = contents(original)
    Path("shop.duckdb").unlink()
    with duckdb.connect("renamed.duckdb") as renamed:
        assert contents(renamed) == stored
        assert renamed.sql("SELECT item FROM sales_recommend(['c'])").fetchall() == [("a",), ("b",)]
    with duckdb.connect() as other:
        other.execute("ATTACH 'renamed.duckdb' AS elsewhere (READ_ONLY)")
        assert contents(other, "elsewhere.") == stored


def mlxtend_itemsets(data):
    from mlxtend.frequent_patterns import apriori

    frame = pandas.DataFrame([{item: item in basket for item in "abcdz"} for basket in data])
    return apriori(frame, min_support=0.2, use_colnames=True)


# In the second, z is in every basket, which makes three measures 0/0.
@pytest.mark.parametrize("text", ["abc*3 ab*2 ad bd*2 c", "abz*2 az bz cz"])
@pytest.mark.filterwarnings("ignore:invalid value:RuntimeWarning")
def test_frames_for_mlxtend_equal_its_own(site, text):
    from mlxtend.frequent_patterns import association_rules

    def same(ours, theirs, *keys):
        def ordered(frame):
            order = frame[list(keys)].map(lambda items: "".join(sorted(items)))
            return frame.loc[order.sort_values(list(keys)).index].reset_index(drop=True)

        pandas.testing.assert_frame_equal(ordered(ours), ordered(theirs))

    data = baskets(text)
    result = site.mine(data, min_support=0.2, min_confidence=0.3)
    same(result.itemsets.to_mlxtend(), mlxtend_itemsets(data), "itemsets")
    for itemsets in (mlxtend_itemsets(data), result.itemsets.to_mlxtend()):
        rules = association_rules(itemsets, len(data), min_threshold=0.3)
        same(result.rules.to_mlxtend(), rules, "antecedents", "consequents")


def test_frames_for_mlxtend_may_be_empty_but_not_of_another_table(duck):
    result = duck.mine(baskets("a b c"), min_support=0.5)
    assert list(result.itemsets.to_mlxtend()) == ["support", "itemsets"]
    assert result.rules.to_mlxtend().shape == (0, 14)
    with pytest.raises(SqlAprioriError, match="to_pandas"):
        result.items.to_mlxtend()


RECEIPTS = {
    "Shop": "TEXT",
    "Day": "INTEGER",
    "Till No": "INTEGER",
    "sku": "INTEGER",
    "name": "TEXT",
}
LINES = [
    ("north", 1, 1, 10, "tea"),
    ("north", 1, 1, 20, "milk"),
    ("north", 1, 1, 20, "milk"),
    ("north", 1, 2, 20, "milk"),
    ("north", 2, 1, 11, "tea"),
    ("north", 2, 1, 20, "milk"),
    ("south", 1, 2, 10, "tea"),
    ("south", 9, 1, 10, "tea"),
    ("south", 9, 1, 20, "milk"),
    ("south", None, 1, 10, "tea"),
    ("south", None, 1, 20, "milk"),
]
KEYS = {"transaction": ["Day", "Till No"], "item": "sku", "label": "name", "min_count": 1}


def tuples(table):
    return [tuple(row.values()) for row in table]


@pytest.mark.every_engine
def test_baskets_come_by_the_sources_own_keys(site):
    site.create("sales", RECEIPTS, LINES)
    result = site.mine(**KEYS, by="Shop", where="sku < 99 AND name <> 'x'")
    assert list(result.baskets([10, "milk"])) == [
        {"Shop": "north", "Day": 1, "Till No": 1},
        {"Shop": "south", "Day": 9, "Till No": 1},
    ]


def test_baskets_honour_where_and_a_label_means_any_of_its_items(site):
    site.create("sales", RECEIPTS, LINES)
    assert tuples(site.mine(**KEYS).baskets(["tea", "milk"])) == [(1, 1), (1, 2), (2, 1), (9, 1)]
    assert tuples(site.mine(**KEYS, where="sku <> 10").baskets(["tea", "milk"])) == [(2, 1)]


def test_baskets_add_up_to_each_itemsets_count(site):
    rows = [(1, "apple", 2), (1, "pear", 2), (2, "apple", 5), (2, "milk", 5), (3, "milk", 1)]
    site.create("sales", {"tid": "INTEGER", "item": "TEXT", "times": "INTEGER"}, rows)
    kinds = [("apple", "fruit"), ("pear", "fruit"), ("milk", "dairy")]
    site.create("kinds", {"item": "TEXT", "kind": "TEXT"}, kinds)
    result = site.mine(taxonomy="kinds", weight="times", min_count=1)
    assert tuples(result.baskets("kind=fruit")) == [(1, 2), (2, 5)]
    for itemset in list(result.itemsets):
        assert result.baskets(itemset["items"]).to_pandas()["times"].sum() == itemset["count"]


def test_baskets_after_output_db(cli):
    store(DATA)
    result = sqlapriori.mine(table="sales", db="shop.duckdb", output_db="out.duckdb")
    assert tuples(result.baskets("c")) == [(0,), (1,)]
    command = ("baskets", "a", "b", "--db", "out.duckdb", "--format", "csv")
    assert "--source-db" in cli(*command, status=1).stderr
    assert cli(*command, "--source-db", "shop.duckdb").stdout.split() == ["tid", "0", "1", "2"]


def test_a_group_filter(cli, printed):
    site = DuckDBSite("shop.duckdb")
    site.create("sales", RECEIPTS, LINES)
    site.mine(**KEYS, by="Shop")
    site.db.close()
    for command in (["rules"], ["itemsets"], ["baskets", "tea"]):
        assert {row["Shop"] for row in printed(*command)} == {"north", "south"}
        assert {row["Shop"] for row in printed(*command, "--group", "north")} == {"north"}
    assert "north, south" in cli("rules", "--group", "west", status=1).stderr


def test_baskets_of_a_dropped_table(site):
    result = site.mine(DATA)
    site.query("DROP TABLE sales")
    with pytest.raises(SqlAprioriError, match=r"source of this result .* is gone"):
        len(result.baskets("a"))


def test_baskets_of_a_file(cli):
    Path("orders.csv").write_text("order_id,item\nA1,tea\nA1,milk\nB2,tea\n")
    cli("run", "orders.csv")
    assert cli("baskets", "tea", "milk", "--format", "csv").stdout.split() == ["order_id", "A1"]
    Path("orders.csv").unlink()
    assert "is gone: there is no file" in cli("baskets", "tea", status=1).stderr


def test_baskets_of_a_frame_last_as_long_as_the_result_object(duck):
    frame = pandas.DataFrame({"order_id": [7, 7, 8], "item": ["tea", "milk", "tea"]})
    assert tuples(sqlapriori.mine(frame).baskets("milk")) == [(7,)]
    assert tuples(sqlapriori.mine(frame, db=duck.db).baskets("tea")) == [(7,), (8,)]
    with pytest.raises(SqlAprioriError, match="never stored"):
        sqlapriori.load(db=duck.db).baskets("tea")


def test_baskets_without_ids_are_numbered_from_one():
    assert list(sqlapriori.mine(DATA).baskets("d")) == [{"basket": 5}]
    with pytest.raises(SqlAprioriError, match="cannot be read again"):
        sqlapriori.mine(iter(DATA)).baskets("d")
