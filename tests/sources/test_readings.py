"""Amounts and dates as people type them are read in the one way that fits, or asked about."""

import csv
import random
import re
import shlex
from datetime import datetime, timedelta
from pathlib import Path

import duckdb
import pytest

import sqlapriori
from sqlapriori import SqlAprioriError
from tests.reading import words

ALL = {"min_count": 1, "rules": False, "max_length": 1}


def write(cells, column="x"):
    """A basket for each cell, with its place as the item."""
    with Path("cells.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [("tid", "item", column), *((n, n, c) for n, c in enumerate(cells))]
        )


def mine(cells, **options):
    write(cells)
    return sqlapriori.mine("cells.csv", transaction="tid", item="item", **ALL | options)


def values(result):
    return [row["value"] for row in sorted(result.itemsets, key=lambda row: int(row["items"][0]))]


@pytest.mark.parametrize(
    "amounts",
    [
        {"$4.00": 4, "$1,250.50": 1250.5, "-$3": -3, "$-2": -2, "($1.50)": -1.5, "NA": 0},
        {"1.250,50": 1250.5, "1.250": 1250, "0,5 €": 0.5, "EUR 3": 3, "7,00-": -7},
        {"1 250,50": 1250.5, "2\u00a0000": 2000, "3\u202f000,125 kr.": 3000.125},
        {"(3.00)": -3, "\u22122": -2, "+1": 1, ".5": 0.5, "1,250": 1250},
        {"CHF 1'250.50": 1250.5, "₹1,25,000": 125000, "Rs. 5": 5, "R$ 2": 2},
        {"1,250": 1.25, "0,125": 0.125},
        {"1,250": 1250, "1,000,000": 1e6},
        {"1.250": 1.25, "1e-3": 0.001, "NaN": 0},
        {"1.5": 1.5, "2,55": 2.55},
    ],
    ids=lambda amounts: next(iter(amounts)),
)
def test_amounts(amounts):
    assert values(mine(amounts, value="x")) == list(amounts.values())


def test_amounts_in_every_option_and_what_was_inferred(cli):
    cells = ["1.000", "2,0", "3 €", "(4)"]
    assert values(mine(cells, value="2 * x AS twice", where="x < 3")) == [4, -8]
    assert words(mine(cells, weight="x", where="x > 2").itemsets) == {"0": 1000, "2": 3}
    result = sqlapriori.mine("cells.csv", item="x", bins=2, **ALL)
    assert words(result.itemsets) == {"x=-4 to 2": 2, "x=3 to 1000": 2}
    assert "Reading x as numbers: (4) is -4." in cli("run", "cells.csv", "--where", "x = 2").stderr


def test_a_condition_shields_the_next_however_many_rows_there_are():
    result = mine(
        ["$7", "free", "$8"] * 60_000, where="x NOT SIMILAR TO '[a-z]+' AND x > 7", min_count=2
    )
    assert result.run.transactions == 60_000


def test_a_totals_row_has_no_say_in_the_reading():
    Path("till.csv").write_text("order_id,item,day\n1,a,25/12/2024\n2,b,1/2/2024\nTotal,,2 days\n")
    assert words(sqlapriori.mine("till.csv", where="month(day) = 2", **ALL).itemsets) == {"b": 1}


@pytest.mark.parametrize(
    ("early", "late", "where"),
    [
        ("1", "1.4", "x > 1"),
        ("1", "$2", "x > 1"),
        ("0.50", "1,250.50", "x > 1000"),
        ("2024-01-05", "25/12/2024", "x > '2024-06-01'"),
    ],
)
def test_a_late_cell_need_not_be_as_plain_as_the_first(early, late, where):
    result = mine([early] * 5000 + [late], where=where, save_sql="run.sql")
    assert words(result.itemsets) == {"5000": 1}
    duckdb.connect().execute(Path("run.sql").read_text())
    with duckdb.connect() as db:
        db.begin()
        result = sqlapriori.mine("cells.csv", db=db, where=where, **ALL)
        assert words(result.itemsets) == {"5000": 1}


@pytest.mark.parametrize("cell", ["1.250,50 kg", "ca. 1,250.50 lb", "1 250,50 kg"])
def test_the_advice_on_amounts_with_units_keeps_their_value(cell):
    with pytest.raises(sqlapriori.SqlAprioriError, match="Take the number out") as raised:
        mine([cell], value="x")
    assert values(mine([cell], value=str(raised.value).split('"')[1])) == [1250.5]


def test_a_late_cell_decides_how_the_early_ones_read():
    cells = ["1.250"] * 30_000 + ["2,5"]
    assert mine(cells, where="x = 1250", min_count=2).run.transactions == 30_000


@pytest.mark.parametrize(
    "format_",
    [
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%d.%m.%Y",
        "%d-%m-%Y",
        "%d %b %Y",
        "%b %d, %Y",
        "%-m/%-d/%Y %-H:%M",
        "%d/%m/%y %H:%M:%S",
        "%d-%b-%y",
        "%A, %B %-d, %Y %-I:%M %p",
        "%-d. %B %Y",
        "%Y.%m.%d %H:%M:%S.%f",
        "%Y%m%d",
        "%Y-%m-%dT%H:%M:%S",
    ],
)
def test_dates(format_):
    chance = random.Random(3)
    days = [datetime(2024, 1, 1) + timedelta(hours=chance.uniform(0, 9000)) for _ in range(40)]
    result = mine([day.strftime(format_) for day in days], where="x >= '2024-06-05'")
    later = {str(n) for n, day in enumerate(days) if day.date().isoformat() >= "2024-06-05"}
    assert set(words(result.itemsets)) == later


@pytest.mark.parametrize(
    ("cells", "where"),
    [
        (["25/12/2024 13:05", "1/2/2024"], "hour(x) = 13"),
        (["25/12/2024", "2024-01-02"], "CAST(x AS DATE) = DATE '2024-12-25'"),
        (["1st Sept 2024", "Dec 25th, 2024"], "month(x) = 9"),
        (["1/2/2024", "2/1/2024"], "strptime(x, '%m/%d/%Y') < '2024-02-01'"),
        (["1/2/2024", "2/1/2024"], "x = '1/2/2024'"),
        (["9:58", "1:00 PM"], "x < '10:00'"),
        (["NA", "$3"], "x IS NULL OR x > 5"),
        (["$7", "NA"], "coalesce(x, 0) > 5"),
        (["$7", "free"], "x <> 'free' AND x > 5"),
        (["007", "7"], "x || 'a' = '007a'"),
        (["45651.5", "45292"], "DATE '1899-12-30' + CAST(floor(x) AS INTEGER) = '2024-12-25'"),
        (["12", "21"], "prefix(x, '1') AND abs(x) > 0"),
    ],
)
def test_a_column_is_read_as_each_use_calls_for(cells, where):
    assert list(words(mine(cells, where=where).itemsets)) == ["0"]


def test_an_expression_reads_dates_and_leaves_codes_alone():
    result = mine(["25/12/2024", "1/12/2024"], by="strftime(x, '%Y-%m') AS month")
    assert {row["month"] for row in result.itemsets} == {"2024-12"}
    result = mine(["007", ""], by="coalesce(x, 'none') AS code")
    assert {row["code"] for row in result.itemsets} == {"007", "none"}


@pytest.mark.parametrize(
    ("cells", "options", "found"),
    [
        (["1,250", "3"], ["--where", "x > 2"], {"0", "1"}),
        (["1/2/2024", "2/1/2024"], ["--where", "x >= '2024-02-01'"], {"0"}),
        (["$4.00", "free", "$1"], ["--value", "x"], {"0", "2"}),
        (["$4.00", "free", "$1"], ["--where", "x > 2"], {"0"}),
        (["1,250.50", "1.250,50", "2,000.5"], ["--value", "x * 2 AS y"], {"0", "2"}),
        (["2 kg", "3 kg"], ["--value", "x"], {"0", "1"}),
        (["25/12/2024", "31/02/2024"], ["--where", "year(x) = 2024"], {"0"}),
        (["25/12/2024", "12/25/2024", "13/1/2024"], ["--where", "x > '2024-01-01'"], {"0", "2"}),
    ],
)
def test_the_advice_works_when_followed(cli, cells, options, found):
    write(cells)
    message = cli("run", "cells.csv", *options, status=1).stderr
    assert "Column x holds" in message
    advice = shlex.split(re.search(r": (--.*)", message)[1])
    cli("run", "cells.csv", *advice, *([] if advice[0] in options else options))
    assert {row["item"] for row in sqlapriori.load().items} == found


@pytest.mark.parametrize(
    ("cells", "where", "message"),
    [
        (["25/12/2024"], "x >= '01/02/24'", "would sort x as text.*2024-12-25"),
        (["soon"], "x >= '2024-01-01'", "holds 'soon'.*strptime"),
        (["45651"], "x >= '2024-01-01'", "holds '45651'.*1899-12-30"),
        (["\uff12\uff0e\uff15"], "x > 1", "which is no number"),
        (["2 kg"], "x > 1", "holds '2 kg'.*regexp_extract"),
        (["1", "2"], "month(x) = 1", r"--where: There is no 'month\(BIGINT\)'"),
        (["a"], "xx > 1", "no column 'xx'"),
        (["a"], "strptime(x, '%d') > '2024-01-01'", "fails on a row"),
    ],
)
def test_what_cannot_be_read_is_said_plainly(cells, where, message):
    with pytest.raises(SqlAprioriError, match=message) as raised:
        mine(cells, where=where)
    assert " Error" not in str(raised.value)


def test_the_dates_of_public_files(datasets):
    options = {"transaction": ["Member_number", "Date"], "min_support": 0.5}
    path = datasets / "Groceries_dataset.csv"
    with path.open() as file:
        visits = {(who, day) for who, day, _ in csv.reader(file) if day.endswith("02-2015")}
    where = "Date BETWEEN '2015-02-01' AND '2015-02-28'"
    assert sqlapriori.mine(path, where=where, **options).run.transactions == len(visits)
