"""What the report's file holds, and the tables for notebooks. No browser is needed here."""

import json
import math
import re
import subprocess
import sys
from datetime import date
from decimal import Decimal
from html import unescape
from itertools import chain, product
from pathlib import Path
from random import Random

import pytest

from sqlapriori import SqlAprioriError
from sqlapriori.report import selection
from tests import oracle
from tests.oracle import baskets
from tests.sites.duckdb import DuckDBSite


def written(result):
    result.report("report.html")
    return Path("report.html").read_text(encoding="utf-8")


def embedded(page):
    return json.loads(re.search(r"<script>const DATA = (.*?);</script>", page)[1])


def rules_in(page):
    """{(antecedent, consequent): the rule's columns}"""
    data = embedded(page)
    rules = [dict(zip(data["columns"], row, strict=False)) for row in data["rules"]]

    def names(side):
        return tuple(data["items"][item] for item in side)

    return {(names(rule["antecedent"]), names(rule["consequent"])): rule for rule in rules}


def text_of(markup):
    markup = re.sub(r"<(script|style)\b.*?</\1>", "", markup, flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", markup)).split())


@pytest.mark.every_engine
def test_the_report_holds_every_rule(site):
    data = baskets("abc*2 a*3 bd cd")
    page = written(site.mine(data, min_count=1))
    expected = oracle.rules(oracle.itemsets(data))
    found = rules_in(page)
    assert {
        key: (rule["count"], rule["antecedent_count"], rule["consequent_count"])
        for key, rule in found.items()
    } == expected
    assert f"Baskets 7 Frequent itemsets 10 Rules {len(expected)}" in text_of(page)
    assert "This report holds" not in text_of(page)


@pytest.mark.every_engine
def test_of_too_many_rules_it_holds_each_items_best_and_says_so(site, monkeypatch):
    monkeypatch.setattr(selection, "MOST_RULES", 128)
    random = Random(3)
    # Nearly all the rules are about the first six items, and those of x and y are the weakest.
    data = [random.sample("abcdef", 5) for _ in range(30)] + baskets("xy*2 x*9 y*9 z*40")
    result = site.mine(data, min_count=2, min_confidence=0.1)
    page = written(result)
    found, rules = set(rules_in(page)), list(result.rules)
    said = re.search(
        rf"holds {len(found)} of the {len(rules)} rules. It has each item.s best (\d+) by each "
        "of leverage, lift and confidence; every rule of two items; and the top 2 by each of",
        text_of(page),
    )
    assert 128 <= len(found) + 64 < len(rules)

    def sides(rule):
        return tuple(rule["antecedent"]), tuple(rule["consequent"])

    def best(some, measure, most):
        return sorted((round(rule[measure], 9) for rule in some), reverse=True)[:most]

    held = [rule for rule in rules if sides(rule) in found]
    for item, measure in product("abcdefxy", ("leverage", "lift", "confidence")):
        own, kept = ([r for r in some if item in chain(*sides(r))] for some in (rules, held))
        assert best(kept, measure, int(said[1])) == best(own, measure, int(said[1]))
    assert best(held, "count", 2) == best(rules, "count", 2)
    assert {key for key in map(sides, rules) if len([*chain(*key)]) == 2} <= found
    assert set(map(sides, result.findings)) <= found


def test_where_room_is_short_every_item_still_gets_a_rule(duck, monkeypatch):
    monkeypatch.setattr(selection, "MOST_RULES", 12)
    page = written(duck.mine(baskets("cdefg*2 ab*30 a*10 b*10 xy*2 x*2 y*2 z*42"), min_count=2))
    assert {item for key in rules_in(page) for item in chain(*key)} == set("abcdefgxy")
    assert "of the 184 rules. It has each item\N{RIGHT SINGLE QUOTATION MARK}s best" in text_of(
        page
    )


def test_the_command_takes_a_memory_limit(cli):
    site = DuckDBSite("shop.duckdb")
    site.mine(baskets("ab"))
    site.db.close()
    assert "too small" in cli("report", "--memory-limit", "1KB", status=2).stderr
    cli("report", "--memory-limit", "64MB")
    assert rules_in(Path("report.html").read_text(encoding="utf-8"))


def test_labels_stand_in_for_items_but_keep_them_apart(site):
    labels = {1: "Milk", 2: "Milk", 3: "Tea", 4: "", 5: None}
    site.create(
        "sales",
        {"tid": "INTEGER", "item": "INTEGER", "name": "TEXT"},
        [(1, item, label) for item, label in labels.items()],
    )
    page = written(site.mine(transaction="tid", item="item", label="name"))
    assert sorted(embedded(page)["items"]) == ["4", "5", "Milk (1)", "Milk (2)", "Tea"]


@pytest.mark.parametrize(
    ("type_", "items", "texts"),
    [
        ("BIGINT", [2**62, 2**62 + 1], [str(2**62), str(2**62 + 1)]),
        ("DOUBLE", [1.5, math.inf], ["1.5", "inf"]),
        ("DECIMAL(4, 2)", [Decimal("1.10"), Decimal("2.00")], ["1.10", "2.00"]),
        ("DATE", [date(2024, 2, 29), date(2025, 1, 1)], ["2024-02-29", "2025-01-01"]),
        ("BOOLEAN", [False, True], ["false", "true"]),
    ],
)
def test_items_of_other_types_become_exact_text(duck, type_, items, texts):
    duck.create("sales", {"tid": "INTEGER", "item": type_}, [(1, item) for item in items])
    assert sorted(embedded(written(duck.mine()))["items"]) == texts


def test_without_rules_it_shows_itemsets_and_the_reason(site):
    page = written(site.mine(baskets("ab a*3 b*3"), min_support="1%"))
    assert "This run found no rules. No rule reaches --min-confidence 0.5." in text_of(page)
    assert "a, b 1 14.29%" in text_of(page)
    assert "<script" not in page
    assert "asked for itemsets only" in written(site.mine(rules=False))


def test_an_empty_result_says_why(site):
    assert "commonest reaches 1/3" in written(site.mine(baskets("a b c"), min_support=0.5))


def test_the_report_does_not_give_away_where_the_database_is(tmp_path):
    site = DuckDBSite(str(tmp_path / "shop.duckdb"))
    Path("aisles.csv").write_text("item,aisle\na,x\nb,y\n")
    page = written(site.mine(baskets("ab"), join="aisles.csv", category="aisle"))
    assert "--join aisles.csv" in text_of(page)
    assert str(tmp_path) not in page


def test_the_command_writes_the_same_file_each_time(cli):
    site = DuckDBSite("shop.duckdb")
    site.mine(baskets("abc*2 a*3"))
    site.db.close()
    cli("report")
    cli("report", "--output", "again.html")
    assert Path("report.html").read_bytes() == Path("again.html").read_bytes()
    assert {path.name for path in Path().iterdir()} == {"shop.duckdb", "report.html", "again.html"}


@pytest.mark.parametrize(
    ("output", "status", "message"),
    [
        ("shop.duckdb", 2, "ends in .html"),
        ("database.html", 1, "is a database"),
        ("missing/report.html", 1, "existing folder"),
    ],
)
def test_a_wrong_destination_is_refused_and_nothing_changes(cli, output, status, message):
    site = DuckDBSite("shop.duckdb")
    site.mine(baskets("ab"))
    site.db.close()
    Path("database.html").write_bytes(Path("shop.duckdb").read_bytes())
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert message in cli("report", "--output", output, status=status).stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_failure_leaves_the_older_report(duck):
    stale = duck.mine(baskets("ab"))
    page = written(duck.mine(baskets("cd")))
    with pytest.raises(SqlAprioriError, match="replaced by a later run"):
        stale.report("report.html")
    assert [path.read_text(encoding="utf-8") for path in Path().iterdir()] == [page]


def test_without_plotly_the_notebook_works_and_the_report_names_the_extra():
    script = """
import sys
sys.modules["plotly"] = None
import duckdb, sqlapriori
result = sqlapriori.mine(query="SELECT 1 AS tid, unnest([1, 2]) AS item", db=duckdb.connect())
print(result._repr_html_())
try:
    result.report("report.html")
except sqlapriori.SqlAprioriError as error:
    print(error)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "2 rules" in printed
    assert 'pip install ".[report]"' in printed
    assert not list(Path().iterdir())


def test_a_notebook_shows_the_first_rows_and_their_number(site):
    result = site.mine(baskets("abcd*2 ab c"), min_count=2, min_confidence=0)
    shown = result._repr_html_()
    assert "sales : 4 baskets, 15 itemsets, 50 rules" in text_of(shown)
    assert "antecedent consequent count support confidence lift" in text_of(shown)
    assert shown.count("<tr>") == 11
    assert text_of(shown).endswith("The first 10 of 50 rules")
    assert text_of(result.itemsets.head(1)._repr_html_()) == (
        "items length count support a 1 3 75.00% 1 row"
    )
    assert text_of(result.rules.where("lift", ">", 99)._repr_html_()).endswith("lift 0 rows")


def test_a_notebook_shows_items_as_text(duck):
    result = duck.mine([["<b>", "</table>"]])
    for shown in (result, result.rules, result.items):
        markup = shown._repr_html_()
        assert "&lt;b&gt;" in markup
        assert "<b>" not in markup
        assert markup.count("</table>") == 1
