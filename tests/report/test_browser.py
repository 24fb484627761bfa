"""The report as its reader meets it, in headless Chromium."""

import csv
import json
from decimal import Decimal
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from tests import oracle
from tests.oracle import baskets
from tests.report.chromium import PHONE, column, search, set_filter, sort_by, texts

BREAKFASTS = [
    *[["Tea", "Milk"]] * 6,
    *[["Tea"]] * 2,
    *[["Milk"]] * 4,
    *[["Café", "Crème"]] * 2,
    *[["Café"]] * 1,
    *[["Jam"]] * 5,
]
HOSTILE = [
    *("</script>", "<!--<script>", "<b>x</b>", '<a href="x">y</a>', "<img src=x>", "&amp;"),
    *("=1+1", "O'Brien", "%{x}", "{{ 7 }}", "x,y", "p|q", "__proto__", "\\u0041"),
]


def test_reading_searching_and_sorting(duck, view):
    page = view(duck.mine(BREAKFASTS))
    tea = "75.0% of baskets with Tea also have Milk, against 50.0% of all baskets."
    assert page.locator("#rules tbody tr").first.locator("td").all_text_contents() == (
        [tea, "6", "30.0%", "75.0%", "1.50", "2", "2.00"]
    )
    expect(page.locator("#scatter .point")).to_have_count(4)

    sort_by(page, "Conviction")
    assert column(page, "Conviction") == ["∞", "2.70", "2.00", "1.50"]
    sort_by(page, "Conviction")
    assert column(page, "Conviction") == ["1.50", "2.00", "2.70", "∞"]
    sort_by(page, "Rule")
    assert page.locator("#rules .antecedent").all_text_contents() == (
        ["Café", "Crème", "Milk", "Tea"]
    )

    search(page, "CAFE cre", "2 of 4 rules")
    expect(page.locator("#scatter .point")).to_have_count(2)
    assert sorted(texts(page, ".node")) == ["Café", "Crème"]
    search(page, "tea café", "0 of 4 rules")
    expect(page.locator("#page")).to_have_text("No rule matches.")
    set_filter(page, "item sought", "On the “if” side")
    search(page, "tea", "1 of 4 rules")
    assert column(page, "Rule") == [tea]

    page.select_option("#side", "")
    search(page, "", "4 rules")
    page.locator(".node", has_text="Milk").click()
    assert column(page, "Baskets") == ["6", "6"]
    page.click("#chosen-item")
    expect(page.locator("#matches")).to_have_text("4 rules")

    # The dots are drawn from the lowest lift up.
    expect(page.locator("#scatter .point")).to_have_count(4)
    page.locator("#scatter .point").first.hover(force=True)
    expect(page.locator("#pointed p")).to_have_text(
        "60.0% of baskets with Milk also have Tea, against 40.0% of all baskets."
    )


def test_groups_values_and_p_values(duck, view):
    stores = {"North": "ab*8 c*8", None: "ab*6 d*12"}
    rows = [
        (f"{store} {number}", item, store, Decimal("1.25"))
        for store, text in stores.items()
        for number, basket in enumerate(baskets(text))
        for item in basket
    ]
    columns = {"tid": "TEXT", "item": "TEXT", "store": "TEXT", "paid": "DECIMAL(6, 2)"}
    duck.create("sales", columns, rows)
    page = view(duck.mine(by="store", value="paid", significant=0.05))
    sort_by(page, "p-value")
    assert column(page, "store") == ["(no value)", "(no value)", "North", "North"]
    # One in 18 choose 6, and one in 16 choose 8.
    assert column(page, "p-value") == ["5.4e-5", "5.4e-5", "7.8e-5", "7.8e-5"]
    set_filter(page, "store", "North")
    assert column(page, "Value") == ["20.00", "20.00"]
    expect(page.locator("#pointed p")).to_have_text(
        "In store North, 100% of baskets with a also have b, against 50.0% of all baskets there."
    )


def test_hostile_text_stays_text(duck, view):
    by, group = "<i>by</i>", "</select><u>"
    rows = [
        (f"{number} {copy}", item, group)
        for number in range(0, len(HOSTILE), 2)
        for copy in range(5)
        for item in HOSTILE[number : number + 2]
    ]
    duck.create('"<s>"', {"tid": "TEXT", "item": "TEXT", by: "TEXT"}, rows)
    page = view(duck.mine(table='"<s>"', by=by, where="item <> '</p><em>'"))
    for place in ("#rules .antecedent", "#rules .consequent", ".node"):
        assert sorted(page.locator(place).all_text_contents()) == sorted(HOSTILE)
    assert set(column(page, by)) == {group}
    assert page.title() == "What goes together in <s>"
    assert "item <> '</p><em>'" in page.inner_text("header")
    assert "</script>" in page.inner_text("#itemsets")
    search(page, "%{x}", "2 of 14 rules")
    assert "%{x}" in page.inner_text("#pointed")
    for item in HOSTILE:
        search(page, item)
        page.keyboard.press("Enter")
        assert texts(page, "#chosen-item bdi") == texts(page, ".hub") == [item]
    page.evaluate("location.hash = 'item=<img src=x>!&hide=<b>&q=<u>&group=<i>&sort=__proto__'")
    expect(page.locator("#chips bdi")).to_have_text(["<img src=x>!", "<b>"])
    assert page.locator("main").locator("a, b, em, i, img, s, u, script").count() == 0


def test_the_download_holds_the_rules_in_view_as_the_export_would(duck, view):
    groups = ["=1+1", "-5", "@x", '+"a",\nb', "\tc", "-x", "茶"]
    rows = [
        (number, item, group)
        for group in groups
        for number, basket in enumerate([["=cmd()", 'x,"y"']] * 3 + [["=cmd()"], ["p", "q"]])
        for item in basket
    ]
    duck.create("sales", {"tid": "INTEGER", "item": "TEXT", "=by": "TEXT"}, rows)
    result = duck.mine(by="=by", min_count=1)
    result.rules.containing("=cmd()").export("exported.csv")
    page = view(result, "#q=cmd")
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.suggested_filename == "sales-rules.csv"

    def read(path):
        with Path(path).open(encoding="utf-8-sig", newline="") as file:
            return {(row["'=by"], row["rule"]): row for row in csv.DictReader(file)}

    found, exported = read(download.value.path()), read("exported.csv")
    assert set(found) == set(exported)
    assert {group for group, _ in found} == (
        {"'=1+1", "-5", "'@x", '\'+"a",\nb', "'\tc", "'-x", "茶"}
    )
    for key, row in found.items():
        for side in ("antecedent", "consequent"):
            assert json.loads(row[side]) == json.loads(exported[key][side])
        for name in ("count", "consequent_count", "support", "confidence", "lift", "conviction"):
            assert float(row[name]) == pytest.approx(float(exported[key][name]))


def legible_labels(page):
    """The network's labels, which must be whole, large enough, on the screen and apart."""
    labels = page.eval_on_selector_all(
        ".node",
        """nodes => nodes.map(node => ({
            ...node.getBoundingClientRect().toJSON(),
            size: parseFloat(getComputedStyle(node).fontSize),
            fits: node.scrollWidth <= node.clientWidth && node.scrollHeight <= node.clientHeight,
        }))""",
    )
    for label in labels:
        assert label["fits"]
        assert label["size"] >= 12
        assert 0 <= label["left"] < label["right"] <= page.viewport_size["width"]
    for a, b in combinations(labels, 2):
        assert any(
            first[end] <= second[start]
            for first, second in ((a, b), (b, a))
            for start, end in (("left", "right"), ("top", "bottom"))
        )
    return labels


def test_a_dense_result_pages_and_keeps_its_labels_apart(duck, view):
    random = Random(1)
    names = [f"{'WIDE PRODUCT NAME ' * (n % 5)}{'W' * (n % 7) * 5}{n}" for n in range(60)]
    data = [random.sample(names, 3) for _ in range(80)]
    total = len(oracle.rules(oracle.itemsets(data), 0.2))
    page = view(duck.mine(data, min_count=1, min_confidence=0.2))

    assert len(legible_labels(page)) > 20
    expect(page.locator(".link").first).to_be_attached()
    network = page.inner_html("#network")
    search(page, "no such item", f"0 of {total} rules")
    search(page, "", f"{total} rules")
    expect(page.locator(".link").first).to_be_attached()
    assert page.inner_html("#network") == network

    first = column(page, "Rule")
    page.click("#next")
    expect(page.locator("#page")).to_contain_text(f"40 of {total}")
    assert len({*first, *column(page, "Rule")}) == 40
    page.click("#previous")
    assert column(page, "Rule") == first

    page.set_viewport_size(PHONE)
    page.wait_for_function("() => document.documentElement.scrollWidth <= 390")
    expect(page.locator("#rules tbody tr")).to_have_count(10)
    assert len(legible_labels(page)) > 10


@pytest.mark.parametrize("width", [390, 1240])
def test_an_items_network_has_all_its_links_and_no_others(duck, view, width):
    others = [f"OTHER PRODUCT {number}" for number in range(60)]
    data = [["Hub", *others[start : start + 2]] for start in range(0, 60, 2)] + [["x", "y"]] * 9
    page = view(duck.mine(data, min_count=1, min_confidence=0.5), "#item=Hub")
    page.set_viewport_size({"width": width, "height": 844})
    if width == 390:
        page.get_by_role("button", name="All 60 links").click()
    expect(page.locator(".panel")).to_have_count(8 if width == 390 else 3)
    assert sorted(texts(page, ".node:not(.hub)")) == sorted(others)
    assert set(texts(page, ".hub")) == {"Hub"}
    expect(page.locator(".link")).to_have_count(60)
    expect(page.locator("#network-scope")).to_have_text("Hub: its 60 links.")
    legible_labels(page)


def test_rules_that_tell_nothing_make_no_finding(duck, view):
    page = view(duck.mine(baskets("ab*2 b*2")))
    expect(page.locator("#findings-section")).to_be_hidden()
    for _ in range(2):
        sort_by(page, "Conviction")
        assert column(page, "Conviction") == ["1.00", "\N{EN DASH}"]


def test_an_empty_result(duck, view):
    page = view(duck.mine(baskets("a b c"), min_support=0.5))
    expect(page.locator("#notes")).to_contain_text("No item is frequent")
