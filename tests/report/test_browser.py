"""The report as its reader meets it, in headless Chromium."""

import os
import shutil
from decimal import Decimal
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import oracle
from tests.oracle import baskets

QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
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


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not program:
        give_up = pytest.fail if os.environ.get("SQLAPRIORI_REQUIRE_ALL") else pytest.skip
        give_up("chromium is not on PATH")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=QUIET, chromium_sandbox=not as_root
        )


@pytest.fixture
def view(browser):
    """Open a result's report. No test may cause a console message, an error or a request."""
    page = browser.new_page(offline=True, viewport={"width": 1240, "height": 900})
    path = Path("report.html").resolve()
    problems, requests = [], set()
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("request", lambda request: requests.add(request.url))

    def open_report(result):
        result.report(path)
        page.goto(path.as_uri(), timeout=120_000)
        return page

    yield open_report
    page.close()
    assert problems == []
    assert requests == {path.as_uri()}


def column(page, title):
    index = page.locator("#rules th").all_text_contents().index(title)
    return page.locator(f"#rules td:nth-child({index + 1})").all_text_contents()


def sort_by(page, title):
    page.locator("#rules").get_by_role("button", name=title).click()


def search(page, words, matches):
    page.fill("#search", words)
    expect(page.locator("#matches")).to_have_text(matches)


def test_reading_searching_and_sorting(duck, view):
    page = view(duck.mine(BREAKFASTS))
    tea = "75.0% of baskets with Tea also have Milk, against 50.0% of all baskets."
    assert page.locator("#rules tbody tr").first.locator("td").all_text_contents() == (
        [tea, "6", "30.0%", "75.0%", "1.50", "2", "2.00"]
    )
    assert page.locator("#findings .sentence").all_text_contents() == [
        tea,
        "100% of baskets with Crème also have Café, against 15.0% of all baskets.",
    ]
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
    assert sorted(page.locator(".node title").all_text_contents()) == ["Café", "Crème"]
    search(page, "tea café", "0 of 4 rules")
    expect(page.locator("#page")).to_have_text("No rule matches.")
    page.select_option("#side", "antecedent")
    search(page, "tea", "1 of 4 rules")
    assert column(page, "Rule") == [tea]

    page.select_option("#side", "")
    search(page, "", "4 rules")
    page.locator(".node", has_text="Milk").click()
    assert column(page, "Baskets") == ["6", "6"]
    page.click("#chosen-item")
    expect(page.locator("#matches")).to_have_text("4 rules")

    # The dots are drawn from the lowest lift up.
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
    page.select_option("#group", label="North")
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
    for place in ("#rules .antecedent", "#rules .consequent", ".node title", ".node text"):
        assert sorted(page.locator(place).all_text_contents()) == sorted(HOSTILE)
    assert set(column(page, by)) == {group}
    assert page.title() == "What goes together in <s>"
    assert "item <> '</p><em>'" in page.inner_text("header")
    assert "</script>" in page.inner_text("#itemsets")
    search(page, "%{x}", "2 of 14 rules")
    assert "%{x}" in page.inner_text("#pointed")
    assert page.locator("main").locator("a, b, em, i, img, s, u, script").count() == 0


def test_a_dense_result_pages_and_keeps_its_labels_apart(duck, view):
    random = Random(1)
    names = [f"{'WIDE PRODUCT NAME ' * (n % 5)}{'W' * (n % 7) * 5}{n}" for n in range(60)]
    data = [random.sample(names, 3) for _ in range(80)]
    total = len(oracle.rules(oracle.itemsets(data), 0.2))
    page = view(duck.mine(data, min_count=1, min_confidence=0.2))

    boxes = page.eval_on_selector_all(
        ".node",
        "nodes => nodes.map(node => [node, node.querySelector('rect')]"
        ".map(part => part.getBoundingClientRect().toJSON()))",
    )
    assert len(boxes) > 20
    for with_label, frame in boxes:
        assert with_label["width"] <= frame["width"] + 2
    for (a, _), (b, _) in combinations(boxes, 2):
        assert any(
            first[end] <= second[start]
            for first, second in ((a, b), (b, a))
            for start, end in (("left", "right"), ("top", "bottom"))
        )

    network = page.inner_html("#network")
    search(page, "no such item", f"0 of {total} rules")
    search(page, "", f"{total} rules")
    assert page.inner_html("#network") == network

    first = column(page, "Rule")
    page.click("#next")
    expect(page.locator("#page")).to_contain_text(f"40 of {total}")
    assert len({*first, *column(page, "Rule")}) == 40
    page.click("#previous")
    assert column(page, "Rule") == first

    page.set_viewport_size({"width": 400, "height": 800})
    page.wait_for_function("() => document.documentElement.scrollWidth <= 400")


def test_rules_that_tell_nothing_make_no_finding(duck, view):
    page = view(duck.mine(baskets("ab*2 b*2")))
    expect(page.locator("#findings-section")).to_be_hidden()
    for _ in range(2):
        sort_by(page, "Conviction")
        assert column(page, "Conviction") == ["1.00", "\N{EN DASH}"]


def test_an_empty_result(duck, view):
    page = view(duck.mine(baskets("a b c"), min_support=0.5))
    expect(page.locator("#notes")).to_contain_text("No item is frequent")
