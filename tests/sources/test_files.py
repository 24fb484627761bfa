"""Files as people have them give the clean file's result, or one clear error."""

import bz2
import gzip
import json

import duckdb
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

import sqlapriori
from sqlapriori import SqlAprioriError, UsageError
from tests import oracle
from tests.reading import itemsets_of, words

BASKETS = [["007", "1.10", "NA"], ["7", "1.1", "yes"], ["007", "café, noir"], ["007", "NA"]]
COUNTS = oracle.itemsets([set(basket) for basket in BASKETS])
ROWS = [(number, item) for number, basket in enumerate(BASKETS, 1) for item in basket]
LONG = "order_id,item\n" + "".join(f'{number},"{item}"\n' for number, item in ROWS)
BY_LINE = '007,1.10,NA\n7,1.1,yes\n007,"café, noir"\n007,NA\n'


def mine(content, name="orders.csv", **options):
    with open(name, "wb") as file:  # noqa: PTH123
        file.write(content.encode() if isinstance(content, str) else content)
    return mine_files(name, **options)


def mine_files(files, **options):
    return sqlapriori.mine(files, **{"min_count": 1, "rules": False} | options)


def delimited(text, mark):
    return text.replace(", ", "\0").replace(",", mark).replace("\0", ", ")


SPELLINGS = {
    "clean": lambda text: text,
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "mixed endings": lambda text: text.replace("\n", "\r\n", 2),
    "no last newline": str.rstrip,
    "semicolons": lambda text: delimited(text, ";"),
    "tabs": lambda text: delimited(text, "\t"),
    "empty rows": lambda text: "\n" + text.replace("\n", "\n\n,\n  \n", 2),
    "spaces": lambda text: delimited(text, " , ").replace("\n", " \n"),
    "trailing delimiters": lambda text: text.replace("\n", ",,\n"),
}


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize(("text", "layout"), [(LONG, None), (BY_LINE, "baskets")], ids=["long", ""])
def test_every_spelling_gives_the_clean_result(spell, text, layout):
    result = mine(spell(text), layout=layout)
    assert (itemsets_of(result.itemsets), result.run.transactions) == (COUNTS, 4)


@pytest.mark.parametrize("title", ["Sales\n", "Sales, March 2024\n\n", "Sales,\nMade:,today\n,\n"])
def test_a_title_is_skipped_and_reported(title):
    result = mine(title + LONG.replace("order_id,item", "ORDER ID,Item"), transaction="order_id")
    assert itemsets_of(result.itemsets) == COUNTS
    assert "Rows ignored at the top of orders.csv, from 'Sales" in result.notes[0]


def test_a_title_above_baskets_is_skipped_unless_there_is_no_header():
    text = "Till export\n\n" + "a,b\nb\n" * 6
    assert mine(text).run.transactions == 12
    assert mine(text, header=False).run.transactions == 13


def test_a_repeated_header_is_no_basket():
    result = mine(LONG + LONG)
    assert (itemsets_of(result.itemsets), result.run.rows_ignored) == (COUNTS, 1)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_are_asked_for_and_read(encoding):
    content = LONG.replace("yes", "€").encode(encoding)
    with pytest.raises(SqlAprioriError, match="--encoding"):
        mine(content)
    assert {"€", "café, noir"} < set(words(mine(content, encoding=encoding).itemsets))


def test_an_unknown_encoding_is_a_usage_error():
    with pytest.raises(UsageError, match="--encoding"):
        mine(LONG, encoding="klingon")


def late(last):
    """A file whose last line comes after every sample."""
    return b"tid,item,n\n" + b"".join(b"%d,1,1\n" % n for n in range(70_000)) + last


@pytest.mark.parametrize(
    ("last", "message"),
    [
        (b"x,caf\xe9,1\n", "line 70,002, is not UTF-8.*--encoding"),
        (b"x,a,1,b\n", "line 70,002, has more fields"),
        (b"x,a\n", "line 70,002, has fewer fields"),
        (b'x,"a,1\ny,b,1\n', "line 70,002, has a quote"),
        (b"x,a,many\n", "Column n holds 'many'"),
    ],
)
def test_a_late_fault_is_named(last, message):
    with pytest.raises(SqlAprioriError, match=message):
        mine(late(last), where="n > 0")


@pytest.mark.parametrize("where", ["n > 0", "abs(n) * 2 > 0", "n <> 0 AND tid NOT LIKE 'C%'"])
def test_late_values_keep_their_meaning(where):
    result = mine(late(b'A,01,0.4\nB,"1.0\nx",0.4\nC,z,0\nD,z,NA\n'), where=where)
    assert words(result.itemsets) == {"1": 70_000, "01": 1, "1.0\nx": 1}


SALES = """tid,item,qty,cap,day,paid,us day
1,007,10,9,2024-01-31,true,1/31/2024
2,7,9,10,2024-02-01 08:00,false,2/1/2024
9007199254740993,8,-1,,2024-10-01,TRUE,10/1/2024
"""


@pytest.mark.parametrize(
    ("where", "items"),
    [
        ("qty > 9", "007"),
        ("QTY > '9'", "007"),
        ("qty > cap", "007"),
        ("qty BETWEEN -1 AND 9 -- a comment", "7 8"),
        ("qty // 4 = 2", "007 7"),
        ("item = '7'", "7"),
        ("item = 7", "007 7"),
        ("length(item) = 3", "007"),
        ("tid NOT LIKE '9%' AND item IN ('007', '8')", "007"),
        ("tid = 9007199254740993", "8"),
        ("tid <> 9007199254740992", "007 7 8"),
        ("cap IS NOT NULL AND cap < 10", "007"),
        ("day >= '2024-02-01'", "7 8"),
        ("month(day) = 10", "8"),
        ("paid", "007 8"),
        (""""us day" >= '2024-02-01'""", "7 8"),
        ("""strptime("us day", '%m/%d/%Y') >= '2024-02-01'""", "7 8"),
    ],
)
def test_where_types_columns_while_items_stay_text(where, items):
    assert sorted(words(mine(SALES, where=where).itemsets)) == items.split()


@pytest.mark.parametrize(
    ("where", "message"),
    [("paid > '2024-02-01'", "holds 'true'.*strptime"), ("qtty > 0", "qtty")],
)
def test_a_where_that_cannot_hold_is_refused(where, message):
    with pytest.raises(SqlAprioriError, match=message):
        mine(SALES, where=where)


def test_finding_the_types_leaves_an_open_transaction_alive(duck):
    duck.query("BEGIN")
    assert words(mine(SALES, where="length(item) = 3", db=duck.db).itemsets) == {"007": 1}
    duck.query("COMMIT")


def test_a_very_long_cell():
    assert words(mine(f"tid,item,note\n1,a,{'x' * 300_000}\n").itemsets) == {"a": 1}


def test_weight_value_and_by_on_text():
    text = "tid;item;n;price;shop\n1;a;2;1,5;01\n1;b;2;2;01\n2;a;3;NA;1\n"
    result = mine(text, weight="n", value="price", by="shop")
    found = {(r["shop"], "".join(r["items"])): (r["count"], r["value"]) for r in result.itemsets}
    assert found == {
        ("01", "a"): (2, 3.0),
        ("01", "b"): (2, 4.0),
        ("01", "ab"): (2, 7.0),
        ("1", "a"): (3, 0.0),
    }


def test_bins_on_text_leave_codes_alone():
    text = "age,zip\n9,010\n10,020\nNA,030\n\n100,040\n200,040\n"
    found = words(mine(text, bins=2, max_length=1).itemsets)
    assert (found["age=9 to 10"], found["age=100 to 200"], found["zip=010"]) == (2, 2, 1)


def test_the_longest_basket_may_come_last():
    text = "a,b\nb\n" * 100_000 + ",".join(f"i{n}" for n in range(3000))
    assert len(mine(text, max_length=1).itemsets) == 3002


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("a,b,c\nb,,\nc,a,\n", {}),
        ("sep=;\na;b;c\nb\nc;a\n", {}),
        ("# Exported: today\na,b,c\nb\nc,a\n", {}),
        ("Products\na,b,c\nb\nc,a\n", {}),
        ("0,1,2\na,b,c\nb,,\nc,a,\n", {}),
        ("Item(s),Item 1,Item 2,Item 3\n3,a,b,c\n1,b,,\n2,c,a,\n", {}),
        ("order_id,items\n1,a,b,c\n2,b\n3,c,a\n", {"layout": "baskets"}),
        ("bought\na,b,c\nb\nc,a\n", {"layout": "baskets", "header": True}),
        ("1,a,b\n2,b\n3,c,a\n1,c\n", {"layout": "baskets", "transaction": "column1"}),
        ('order_id,items\n1,"a, b,c"\n2,b\n3,"c,a"\n', {"item_separator": ","}),
        ("""items\n"['a', 'b', 'c']"\n[b]\n"[""c"",""a""]"\n""", {"item_separator": ","}),
        ("a b c\nb\nc\ta \n", {"delimiter": " "}),
        ("a,b,c\nb\nc,a\nx,y,z,w\n", {"layout": "baskets", "where": "len(items) < 4"}),
        (",a,b,c\n0,True,True,True\n1,False,True,False\n2,True,False,True\n", {}),
        ("a,b,c\n1,1,1\n,1,\n,,\n1,,1\n", {}),
        ("a,b,c\n2,1,7\n0,1,0\n1,0,0.5\n", {"layout": "onehot"}),
        ("1,a\n1,b\n1,c\n2,b\n3,a\n3,c", {"header": False, "item": "column2"}),
    ],
)
def test_shapes_of_the_same_baskets_can_be_read_again(text, options):
    result = mine(text, **options)
    assert itemsets_of(result.itemsets) == oracle.itemsets([set("abc"), {"b"}, set("ac")])
    assert result.run.transactions == 3
    assert len(result.baskets(["a", "c"])) == 2


@pytest.mark.parametrize(
    "text",
    [
        "1,a\n1,b\n2,a\n",
        "1,5,7\n2,3\n3,1,2,5\n",
        "bought\na\nb\n",
        'order_id,product\n1,"a,b"\n2,"b,c"\n',
        "0,1,1\n1,0,1\n0,1,0\n",
        "smoker,member,tall\nyes,no,no\nno,yes,\nyes,yes,no\n",
        'order_id,items\n1,"a,b"\n2,"b,c"\n',
    ],
)
def test_a_doubtful_file_is_a_question(text):
    with pytest.raises(SqlAprioriError, match=r"[Aa]dd[\s\S]*--"):
        mine(text)


def test_basket_ids_are_line_numbers():
    result = mine("a,b\n\nb\nb,a\n", layout="baskets")
    assert [next(iter(row.values())) for row in result.baskets(["a"])] == [1, 4]
    assert result.run.rows_ignored == 1


items = st.text(" ,;\"\\'|aé=", min_size=1, max_size=4).filter(lambda item: item == item.strip())


@given(st.lists(st.sets(items, min_size=1, max_size=3), min_size=1, max_size=4))
def test_any_quoted_item_comes_back(baskets):
    lines = [",".join('"' + item.replace('"', '""') + '"' for item in b) for b in baskets]
    result = mine("\n".join(lines), layout="baskets", delimiter=",", header=False)
    assert itemsets_of(result.itemsets) == oracle.itemsets(baskets)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv.gz", gzip.compress(LONG.encode())),
        ("a.csv.bz2", bz2.compress(LONG.encode())),
        ("a.jsonl", "\n".join(json.dumps({"tid": tid, "item": item}) for tid, item in ROWS)),
        ("a.jsonl", "\n".join(json.dumps({"items": basket}) for basket in BASKETS)),
        ("a.jsonl", "\n".join(map(json.dumps, BASKETS))),
        ("a.json", json.dumps(BASKETS)),
        ("a.json", "\ufeff" + json.dumps([{"tid": tid, "item": item} for tid, item in ROWS])),
        ("it's [a] *b?.CSV", LONG),
    ],
    ids=range(8),
)
def test_formats_and_names(name, content):
    assert itemsets_of(mine(content, name).itemsets) == COUNTS


def test_json_is_not_typed_or_keyed_by_a_sample():
    text = '{"tid": 1, "item": 1}\n' * 30_000
    result = mine(text + '{"tid": "x", "item": 1.5}', "a.jsonl")
    assert words(result.itemsets) == {"1": 1, "1.5": 1}
    result = mine('{"a": true, "b": false}\n' * 30_000 + '{"c": true}', "a.jsonl")
    assert words(result.itemsets) == {"a": 30_000, "c": 1}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "a.csv is empty"),
        ("a.csv", "\n \n", "a.csv is empty"),
        ("a.csv", "tid,item\n", "a header and no rows"),
        ("a.csv.gz", "tid,item\n", "Cannot read a.csv.gz"),
        ("a.csv.gz", gzip.compress(late(b""))[:-20], "a.csv.gz"),
        ("a.parquet", LONG, "Cannot read a.parquet"),
        ("a.xlsx", LONG, "Cannot read a.xlsx"),
        ("a.jsonl", '{"tid": 1, "item": 2}\n{"tid"\n', "a.jsonl cannot be read as JSON"),
        ("a.dat", '1 2\n"3 4\n', "quote is not closed"),
    ],
    ids=range(9),
)
def test_a_broken_file_is_named(name, content, message):
    with pytest.raises(SqlAprioriError, match=message):
        mine(content, name)


def test_a_missing_file_offers_near_names_and_leaves_nothing(cli, tmp_path):
    (tmp_path / "orders.csv").write_text(LONG)
    assert "'orders.csv'" in cli("run", "order.csv", status=1).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["orders.csv"]


def test_the_command_line_stores_beside_the_file(cli, tmp_path):
    (tmp_path / "My Orders.2024.csv.gz").write_bytes(gzip.compress(LONG.encode()))
    assert "--transaction order_id --item item" in cli("run", "My Orders.2024.csv.gz").stderr
    with duckdb.connect("my_orders_2024.duckdb") as db:
        assert db.sql("SELECT count(*) FROM my_orders_2024_itemsets").fetchall() == [(len(COUNTS),)]


@pytest.mark.parametrize("content", [LONG.encode(), gzip.compress(LONG.encode())], ids=["", "gz"])
def test_standard_input(cli, content):
    assert json.loads(cli("run", "-", "--json", stdin=content).stdout)["itemsets"] == len(COUNTS)


@pytest.mark.parametrize("db", ["postgresql://me:secret@localhost/shop", "local[1]"])
def test_files_are_not_sent_to_a_server(db):
    with pytest.raises(UsageError, match="mined with DuckDB") as raised:
        mine(LONG, db=db)
    assert "secret" not in str(raised.value)


def test_several_files_match_columns_by_name(tmp_path):
    (tmp_path / "1.csv").write_text("tid,item\n1,a\n2,a\n")
    (tmp_path / "2.csv").write_text("ITEM;note;Tid\nb;x;1\n")
    (tmp_path / "3.csv").write_text("tid,item\n")
    result = mine_files(["*.csv", "1.csv"])
    assert words(result.itemsets) == {"a": 2, "b": 1, "ab": 1}
    assert "Files with no rows: 1" in result.notes[0]
    assert "--transaction filename --transaction tid" in result.notes[1]
    assert words(mine_files("*.csv", transaction=["filename", "tid"]).itemsets) == {"a": 2, "b": 1}
    (tmp_path / "3.csv").write_text("tid,product\n1,c\n")
    with pytest.raises(SqlAprioriError, match=r"3\.csv has no column 'item'"):
        mine_files("*.csv", item="item")


def test_rows_are_numbered_through_several_files(tmp_path):
    (tmp_path / "1.dat").write_text("1 2\n2\n")
    (tmp_path / "2.dat").write_text("1 3\n")
    assert [next(iter(row.values())) for row in mine_files("*.dat").baskets(["1"])] == [1, 3]


def test_parquet_keeps_types_and_reads_partitions():
    duckdb.sql(
        "COPY (SELECT range % 2 AS shop, [range // 2, 10] AS items FROM range(4)) "
        "TO 'sales' (FORMAT parquet, PARTITION_BY shop)"
    )
    result = mine_files("sales/**/*.parquet", where="shop = 1")
    assert itemsets_of(result.itemsets) == oracle.itemsets([{0, 10}, {1, 10}])
    with pytest.raises(UsageError, match="--delimiter does not apply to Parquet"):
        mine_files("sales/**/*.parquet", delimiter=";")


def test_a_spreadsheet_with_a_title_and_ids_merged_or_of_two_types():
    with xlsxwriter.Workbook("shop.xlsx") as book:
        book.add_worksheet("About").write_column(0, 0, ["Notes", "None"])
        sheet = book.add_worksheet("Sales")
        cells = [(str(tid) if n % 2 else tid, item) for n, (tid, item) in enumerate(ROWS)]
        for place, row in enumerate([["Sales"], [], ["Order ID", "Item"], *cells]):
            sheet.write_row(place + 1, 2, row)
        sheet.merge_range(7, 2, 9, 2, 2)
    assert itemsets_of(mine_files("shop.xlsx", sheet="sales").itemsets) == COUNTS
    with pytest.raises(SqlAprioriError, match="--sheet one of: About, Sales"):
        mine_files("shop.xlsx", sheet="March")
    assert itemsets_of(mine_files("shop.xlsx").itemsets) == COUNTS


def test_scratch_copies_are_removed(tmp_path):
    (tmp_path / "scratch").mkdir()
    mine(LONG.encode("utf-16"), encoding="utf-16", db="shop.duckdb", temp_dir="scratch")
    assert not list((tmp_path / "scratch").iterdir())
