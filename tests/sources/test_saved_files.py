"""Shops' exports, courses' data sets, and what R, pandas and spreadsheets add to a file."""

import gzip
import json
import unicodedata
from pathlib import Path

import duckdb
import pytest
import xlsxwriter

from sqlapriori import SqlAprioriError
from tests import oracle
from tests.reading import itemsets_of, words
from tests.sources.test_files import mine, mine_files
from tests.sources.test_layouts import Choices


def text(lines):
    return lines.replace(" / ", "\n") + "\n"


def workbook(name, **sheets):
    with xlsxwriter.Workbook(name) as book:
        for title, lines in sheets.items():
            sheet = book.add_worksheet(title)
            for number, line in enumerate(lines.split(" / ")):
                sheet.write_row(number, 0, line.split(","))
    return name


def noted(result, words):
    return any(words in note for note in result.notes)


SHOP = (
    "Name,Status,Location,Total,Lineitem name,Lineitem sku,Receipt Number / #1,paid,North,5,Tea,,"
    " / #1,,,,Jam,, / #2,paid,North,5,Tea,, / #2,,,,Jam,, / #3,refunded,South,2,Rye,R1,"
)


@pytest.mark.parametrize("kind", ["csv", "xlsx", "parquet", "jsonl"])
def test_fields_on_an_orders_first_line_describe_the_order(kind):
    Path("shop.csv").write_text(text(SHOP))
    if kind == "xlsx":
        workbook("shop.xlsx", Orders=SHOP)
    elif kind != "csv":
        duckdb.sql(f"COPY (FROM read_csv('shop.csv', comment = '')) TO 'shop.{kind}'")
    result = mine_files(f"shop.{kind}", where="Status = 'paid' AND Total > 3")
    assert (words(result.itemsets)["JamTea"], result.run.transactions) == (2, 2)
    assert noted(result, "the whole basket: Status, Total.")
    assert len(result.baskets(["Jam"])) == 2
    result = mine_files(f"shop.{kind}", by="Location")
    assert {row["Location"]: row["transactions"] for row in result.groups} == {
        "North": 2,
        "South": 1,
    }


def test_the_whole_file_decides_whether_a_field_is_the_orders():
    start = "tid,item,gift\n" + "".join(f"{n},a,y\n" for n in range(600)) + "x,a,y\nx,b,\n"
    assert words(mine(start, where="gift = 'y'").itemsets)["ab"] == 1
    assert "ab" not in words(mine(start + "z,c,\nz,d,y\n", where="gift = 'y'").itemsets)


def test_an_orders_total_is_not_the_value_of_each_line():
    assert noted(mine(text(SHOP), value="Total"), "counts only for that line's item")
    with pytest.raises(SqlAprioriError, match="--value sums the amounts of lines"):
        mine(text(SHOP), value="Total", where="Total > 0")


def test_an_id_on_the_first_line_only_is_continued():
    result = mine(
        text("order_id,item,shop / 1,a,x / ,b, / 2,a,y / ,b, / Total,,"), where="shop='x'"
    )
    assert words(result.itemsets) == {"a": 1, "b": 1, "ab": 1}
    result = mine(text("order_id,item / 1,a / 1,b / 2,a / ,b"))
    assert (words(result.itemsets)["b"], result.run.rows_ignored) == (1, 1)


@pytest.mark.parametrize(
    ("header", "basket", "item"),
    [
        ("Name,Email,Lineitem name,Lineitem sku,Id,Receipt Number", "Name", "Lineitem name"),
        ("Order Number,SKU,Item #,Item Name,Item Cost", "Order Number", "Item Name"),
        ("Date,Item,Price Point Name,SKU,Transaction ID,Payment ID", "Transaction ID", "Item"),
        ("Item Name,Transaction ID,Listing ID,Order ID,SKU", "Order ID", "Item Name"),
        ("order-id,order-item-id,sku,product-name", "order-id", "product-name"),
        ("amazon-order-id,merchant-order-id,product-name,sku", "amazon-order-id", "product-name"),
    ],
)
def test_well_known_exports_need_no_options(header, basket, item):
    row = ",".join(f"v{n}" for n in range(header.count(",") + 1))
    options = mine(text(f"{header} / {row} / {row}")).run.options
    assert (options.transaction, options.item) == ((basket,), (item,))


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        ('"{a, b, c}" / "{b}" / "{a, c}"', {"item_separator": ","}),
        ('order_id,goods / 1,"(a, b, c)" / 2,(b) / 3,"(a, c)"', {"item_separator": ","}),
        ('"b" / "a,b,c" / "a,c"', {"item_separator": ","}),
        ("a;b;c / b / a;c", {"item_separator": ";"}),
        ("a,b,c / b / a,c", {"item_separator": ","}),
        ("['a', 'b', 'c'] / ['b'] / [\"a\", 'c']", {}),
        ("{a,b,c} / {b} / {a,c}", {}),
        (",itemList / 1,a,b,c / 2,b / 3,a,c", {}),
        (",itemList / 1,a,b,c / 2,b / 3,a,c", {"layout": "baskets"}),
        ('"","x" / "1",a,b,c / "4",b / "5",a,c', {}),
        ('"","V1","V2","V3" / "1","a","b","c" / "2","b",NA,NA / "3","c","a",NA', {}),
        (",0,1,2 / 0,a,b,c / 1,b,, / 2,c,a,", {}),
        ('"a","b","c" / "1",1,1,1 / "2",0,1,0 / "3",1,0,1', {}),
        (",order_id,goods / 0,1,a / 1,1,b / 2,1,c / 3,2,b / 4,3,a / 5,3,c", {}),
        ("1,a,b,c / 2,b / 3,c,a", {}),
        ("T1,a,b,c / T2,b / T3,a,c", {"layout": "baskets"}),
        ("a,b,c / b,NA,NA / c,a,NA", {}),
        ("a,b,c / b,nan,nan / a,c,nan", {"layout": "baskets"}),
        ("order_id,item_1,item_2 / 1,a,b / 1,c,NA / 2,b,NA / 3,a,c", {}),
        ("item_1,item_2,item_3 / a,b,c / b,NA,NA / a,c,NA", {}),
        ("p,q,r / a,b,c / b,NA,NA / a,c,NA", {"layout": "baskets", "item": list("pqr")}),
        ("order_id,a,b,c / 1,1,1,0 / 1,0,0,1 / 2,0,1,0 / 3,1,0,1", {}),
        ("No,a,b,c / 1,1,1,1 / 2,0,1,0 / 3,1,0,1", {"layout": "onehot"}),
        ("tid,item / 1,a\0 / 1,b / 1,c / 2,\xa0b / 3,a\u200b / 3,c", {}),
        ("```csv / tid,item / 1,a / 1,b / 1,c / 2,b / 3,a / 3,c / ```", {}),
        ("tid,item,n / ,(name),pcs / 1,a,1 / 1,b,1 / 1,c,1 / 2,b,1 / 3,a,1 / 3,c,1", {}),
        ("a,b,c / -,-,- / 1e0,1.0e+00,1 / 0.0e+00,1,NA / 1,0,1", {}),
        ("day,a,b,c / 2024-05-01,1,1,1 / 2024-05-01,0,1,0 / 2024-05-02,1,0,1", {}),
        ("order_id,a,b,c / 0,1,1,0 / 0,0,0,1 / 1,0,1,0 / 2,1,0,1", {}),
        ("No,x,y,z / 1,a,b,c / 2,b,, / 3,a,c,", {"layout": "baskets"}),
        ("order_id,item_1,item_2 / 1,a,b / 1,c,a / 2,b,b / 3,a,c", {}),
        ("a b c / b / a c", {"item_separator": " "}),
        ("id,a,b,c / 1,1,1,1 / 2,0,1,0 / 3,1,0,1 / ,2,2,2", {"layout": "onehot"}),
        ("item_3,item_2,item_1 / c,b,a / ,,b / ,c,a", {}),
        ('// May / ```json / ["a","b","c"] / ["b"] / ["a","c"] / ```', {"name": "a.jsonl"}),
        ("% a remark / 1 2 3:9:2 3 4 / 2:1.5:1.5 / 1 3:2:1 1", {"name": "a.txt"}),
        ("% a remark / 1 2 3 / 2 / # another / 1 3", {"name": "a.txt"}),
        ('{"items": ["a","b","c"]} / {"items": ["b"]} / {"items": ["a","c"]}', {"name": "a.txt"}),
    ],
)
def test_what_a_program_wrote_around_the_baskets_is_no_item(lines, options):
    result = mine(text(lines), **options)
    a, b, c = "123" if "remark" in lines else "abc"
    assert itemsets_of(result.itemsets) == oracle.itemsets([{a, b, c}, {b}, {a, c}])
    assert result.run.transactions == 3
    assert len(result.baskets([a, c])) == 2


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        ("order_id,item,amount / 1,a,2 / 1,b,3 / Total,,5", {}),
        ("order_id,item,amount / 1,a,2 / 1,b,3 / 1 Total,,5 / Grand Total:,2 items,5", {}),
        ("date,order_id,item / 2024-01-05,1,a / 2024-01-05,1,b / SUMME,2,", {}),
        ("shop,order_id,item / x,1,a / x,1,b / ,Total,2", {}),
        ("shop,day,order_id,item / x,y,1,a / x,y,1,b / ,,Total,", {}),
        ("item,order_id,amount / a,1,2 / b,1,3 / Total,,5", {}),
        ("order_id,item / 1,a / 1,b / Printed on 5 May", {}),
        ("order_id,item,amount / 1,a,2 / 1,b,3 / Total (2 rows),,5 / Totals for May,,5", {}),
        ("order_id,item,amount / 1,a,2 / 1,b,3 / Total,All items,5", {}),
        ("order_id,a,b / 7,1,1 / All,1,1", {}),
        ("a,b / 1,1 / Total,1", {}),
        ("a,b / Total,2", {"layout": "baskets"}),
        ("order_id,item_1,item_2 / 1,a,b / Total,1,1", {"layout": "baskets"}),
    ],
)
def test_totals_are_left_out_with_a_note(lines, options):
    result = mine(text(lines), **options)
    assert (words(result.itemsets), result.run.transactions) == ({"a": 1, "b": 1, "ab": 1}, 1)
    assert "Rows ignored as totals or remarks" in result.notes[-1]


@pytest.mark.parametrize(
    "lines", ["item,tid / Total,1 / a,1", "tid,item / 1,Total / 1,a", "Total,a / a / a,Total, / a"]
)
def test_total_may_be_an_item(lines):
    assert words(mine(text(lines)).itemsets)["Totala"] == lines.count("Total")


@pytest.mark.parametrize(
    "lines", ["shop,tid,item / Total,1,a / Shell,2,a", "customer,item / Suma,a / Ann,a"]
)
def test_a_row_that_sells_something_holds_no_totals(lines):
    assert words(mine(text(lines)).itemsets) == {"a": 2}


@pytest.mark.parametrize("rows", ["'a %',x % why / b,x", "'a %'\tx / b\tx\t% why, really"])
def test_arff_rows_may_have_tabs_and_comments(rows):
    head = "@relation r / @attribute p {'a %',b} / @attribute q {x} / @data / "
    result = mine(text(head + rows), "a.arff", max_length=1)
    assert words(result.itemsets) == {"p=a %": 1, "p=b": 1, "q=x": 2}


@pytest.mark.parametrize(
    "cover",
    ["Report,Sales / Author,Ann / Owner,Ann / Checked,Ann", "Column,Meaning / item,Product", "Hi"],
)
def test_a_small_sheet_gives_way_to_the_data(cover):
    name = workbook("shop.xlsx", Cover=cover, Data="tid,item / 1,a / 1,b")
    assert words(mine_files(name).itemsets) == {"a": 1, "b": 1, "ab": 1}


@pytest.mark.parametrize(
    ("lines", "layout", "found", "baskets"),
    [
        ("a,b,Zeile / 1,1,1 / 1,0,2 / 0,1,3 / 1,1,4", "onehot", {"a": 3, "b": 3}, 4),
        ("Lfd,a,b / 1,1,1 / 2,1,0 / 4,0,1 / 7,1,1", "onehot", {"a": 3, "b": 3}, 4),
        ("a,b / 1, / ,1 / 2, / 3,1", "onehot", {"a": 3, "b": 2}, 4),
        ("(a),(b) / (a) / (b),(a)", "baskets", {"(a)": 3, "(b)": 2}, 3),
        ("tid,item / ORD 24 1,a / ORD 24 2,", None, {"a": 1}, 2),
    ],
)
def test_what_is_an_item_or_an_id_and_what_only_looks_so(lines, layout, found, baskets):
    result = mine(text(lines), layout=layout, max_length=1)
    assert (words(result.itemsets), result.run.transactions) == (found, baskets)


def test_a_lookups_cover_sheet_is_passed_over():
    name = workbook("goods.xlsx", Cover="Hello", Goods="item,name / a,Tea / b,Jam")
    result = mine(text("tid,item / 1,a"), join=name, label="name")
    assert [row["label"] for row in result.items] == ["Tea"]


def test_an_item_is_found_as_the_file_spells_it():
    result = mine(text("tid,item / 1,green\xa0te\u0301 / 1,a"), exclude="green\xa0te\u0301")
    assert words(result.itemsets) == {"a": 1}


@pytest.mark.parametrize("other", ["TEA", "tea.", "\uff54\uff45\uff41"])
def test_items_that_look_alike_are_reported(other):
    result = mine(text(f"tid,item / 1,tea / 2,{other} / 2,jam"))
    assert len(result.items) == 3
    assert noted(result, "letter case, width or a last full stop: 2, such as")


def test_sequences_are_not_taken_for_baskets():
    with pytest.raises(SqlAprioriError, match="holds sequences"):
        mine(text("1 -1 2 3 -1 -2 / 2 -1 -2"), "a.dat")


def test_a_first_row_that_may_be_either_is_asked_about_or_noted():
    with pytest.raises(SqlAprioriError, match="lists a basket: --item-separator ,"):
        mine(text('"a,b" / "a"'))
    assert noted(mine(text("x,y / a,b / a"), layout="baskets"), "add --header")


def test_na_among_the_items_is_one():
    assert words(mine(text("NA,a / a,NA"), layout="baskets").itemsets)["NAa"] == 2


@pytest.mark.parametrize("shape", ["tid,item / 1,{} / 2,{}", "{} / {}", '{{"items":["{}","{}"]}}'])
def test_spellings_that_look_the_same_are_one_item(shape):
    other = unicodedata.normalize("NFD", "thé\xa0vert")
    layout = "baskets" if shape == "{} / {}" else None
    assert set(words(mine(text(shape.format("thé vert", other)), layout=layout).itemsets)) == {
        "thé vert"
    }


@pytest.mark.parametrize("mark", [",", ";", "\t"])
def test_a_rare_sign_in_ragged_baskets_is_no_delimiter(mark):
    rows = [["a"], ["a", "b", "c"], ["c", "a"], ["b"]] * 9 + [["x|y", "a"]]
    progress = Choices()
    result = mine("Sales, May\n\n" + "\n".join(map(mark.join, rows)), progress=progress)
    assert itemsets_of(result.itemsets) == oracle.itemsets(list(map(set, rows)))
    said = {",": "", ";": "--delimiter ';' ", "\t": "--delimiter tab "}[mark]
    assert progress.said == [f"Using {said}--layout baskets"]


ARFF = """% A café
@RELATION cafe

@attribute drink {tea, 'green, iced'}
@ATTRIBUTE 'to go'	{ no,
  yes }
@attribute cups numeric
@data
% Monday
"""


@pytest.mark.parametrize(
    "rows",
    [
        "tea,yes,0 / tea, ?, 2 /  / 'green, iced',no,?",
        "{1 yes} / {1 ?, 2 2} / {0 'green, iced', 2 ?}",
    ],
    ids=["dense", "sparse"],
)
@pytest.mark.parametrize("name", ["cafe.arff", "cafe.txt"])
def test_arff_is_categorical(rows, name):
    result = mine(ARFF + text(rows), name, max_length=1)
    once = ["to go=yes", "to go=no", "cups=0", "cups=2", "drink=green, iced"]
    assert words(result.itemsets) == {"drink=tea": 2} | dict.fromkeys(once, 1)
    assert len(result.baskets(["drink=tea"])) == 2


def test_arff_may_be_onehot_and_is_checked():
    header = "@relation r / @attribute a {0,1} / @attribute b {t} / @data / "
    result = mine(text(header + "{0 1, 1 t} / {} / {0 1}"), "r.arff", layout="onehot")
    assert (words(result.itemsets), result.run.transactions) == ({"a": 2, "b": 1, "ab": 1}, 3)
    for row, message in [("1", "the 2 attributes"), ("{2 1}", "the 2 attr"), ("1,t,{3}", "weight")]:
        with pytest.raises(SqlAprioriError, match=message):
            mine(text(header + row), "r.arff")


@pytest.mark.parametrize("unsold", [0, 3000])
def test_the_names_in_an_spmf_file_are_labels(unsold):
    names = "".join(f"@ITEM={n + 9}=x\n" for n in range(unsold))
    lines = "@ITEM=1=tea, green / @ITEM=2=size=big / 1 2 / 1 3"
    result = mine(f"@CONVERTED_FROM_TEXT\n{names}{text(lines)}", "a.txt")
    assert {row["item"]: row["label"] for row in result.items if row["item"] != "3"} == {
        "1": "tea, green",
        "2": "size=big",
    }
    assert (result.run.transactions, len(result.baskets(["tea, green"]))) == (2, 2)


@pytest.mark.parametrize("name", ["a.csv", "a.dat", "a.txt"])
def test_a_matrix_with_no_header_is_a_question(name):
    matrix = text("1,1,0 / 0,1,1 / 1,0,1").replace(",", "," if name == "a.csv" else " ")
    with pytest.raises(SqlAprioriError, match=r"(?s)one-hot.*--layout onehot --no-header"):
        mine(matrix, name)
    assert words(mine(matrix, name, layout="onehot", header=False).itemsets)["column1column2"] == 1


def test_a_wide_onehot_file_takes_the_usual_options():
    header = ["order_id", "shop", *(f"p{n}" for n in range(3000))]
    baskets = [{0, 1}, {0, 2999}, {7}, set()]
    rows = [
        [n // 2 + 5, "Oslo", *(int(p in held) for p in range(3000))]
        for n, held in enumerate(baskets)
    ]
    content = "".join(",".join(map(str, row)) + "\n" for row in [header, *rows, header, ["Total"]])
    options = {"by": "shop", "memory_limit": "128MB"}
    result = mine(content, **options)
    assert itemsets_of(result.itemsets) == oracle.itemsets([{"p0", "p1", "p2999"}, {"p7"}])
    assert words(mine(content, where="p0 = 1", item=["p1", "p7"], **options).itemsets) == {"p1": 1}
    assert len(mine(content).baskets(["p7"])) == 1
    with pytest.raises(SqlAprioriError, match="column p0 holds many"):
        mine(content.replace("Oslo,1", "Oslo,many"), layout="onehot", by="shop")


def test_a_quantity_among_flags_is_named():
    with pytest.raises(SqlAprioriError, match=r"(?s)although b holds '2'.*--layout onehot"):
        mine(text("a,b,c / 1,2,0 / 1,0,1"))


def test_a_basket_file_takes_expressions():
    result = mine(text("a,b / a / b,a"), by="len(items) AS size")
    assert {row["size"]: row["transactions"] for row in result.groups} == {1: 1, 2: 2}


def test_a_lookups_key_may_be_on_the_first_line_only():
    Path("shops.csv").write_text(text("Location,region / North,cold / South,warm"))
    result = mine(text(SHOP), join="shops.csv", where="region = 'cold'")
    assert words(result.itemsets) == {"Jam": 2, "Tea": 2, "JamTea": 2}


@pytest.mark.parametrize("name", ["shop.xlsx", "shop.xls", "shop.csv"])
@pytest.mark.parametrize("data", ["tid,item / 1,a / 1,b / 2,a", "a,b / a / b,a / a"])
def test_a_cover_sheet_is_passed_over_whatever_the_workbook_is_called(name, data):
    workbook(name, About="Product,Till 3 / Made by,Ann", Sales=data, Notes="None")
    result = mine_files(name)
    assert set(words(result.itemsets)) == {"a", "b", "ab"}
    assert "Only the sheet 'Sales'" in result.notes[0]


def test_compression_is_told_from_the_contents():
    content = gzip.compress(json.dumps([{"tid": 1, "item": "a"}]).encode())
    assert words(mine(content, "a.csv").itemsets) == {"a": 1}


@pytest.mark.parametrize(
    ("lines", "line"),
    [
        ('order_id,"item / 1,tea / 1,jam', 1),
        ('order_id,"item / 1,tea / 1,"jam"', 1),
        ('a,b / "c', 2),
    ],
)
def test_an_unclosed_quote_is_named(lines, line):
    with pytest.raises(SqlAprioriError, match=f"line {line}, a quote is not closed"):
        mine(text(lines))


def test_a_title_beside_an_id_leaves_no_doubt_about_the_item():
    Path("a.csv").write_text(text("order_id,product_id,product_title / 1,a,Tea / 1,b,Jam"))
    assert words(mine_files("a.csv").itemsets) == {"a": 1, "b": 1, "ab": 1}


def test_a_thin_space_is_a_space():
    lines = text("order_id,item / 1,green tea / 2,green\u2009tea")
    Path("a.csv").write_text(lines, encoding="utf-8")
    assert itemsets_of(mine_files("a.csv").itemsets) == {("green tea",): 2}


def test_a_totals_row_in_json_is_no_basket():
    rows = [(1, "a"), (1, "b"), ("Total", None), ("sold on account", None), ("Total", "c")]
    objects = [json.dumps({"order_id": order, "item": item}) for order, item in rows]
    Path("a.jsonl").write_text("\n".join(objects[:4]))
    result = mine_files("a.jsonl")
    assert (result.transactions, noted(result, "Total")) == (2, True)
    Path("a.jsonl").write_text("\n".join([*objects[:2], objects[4]]))
    assert words(mine_files("a.jsonl").itemsets)["c"] == 1
