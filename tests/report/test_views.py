"""The views that say what to do: findings, partners, the evaluation and the comparisons."""

import gzip
from pathlib import Path

from playwright.sync_api import expect

import sqlapriori
from tests.report import shop
from tests.report.chromium import PHONE, column, is_in_sight, rules_shown, search, set_filter, texts

FORMAT_1 = Path(__file__).parents[1] / "store" / "stored" / "format-1.duckdb.gz"


def cells(page, table):
    rows = page.locator(f"{table} tbody tr").all()
    return [row.locator("td").all_text_contents() for row in rows]


def test_findings_are_the_stored_ones_and_follow_the_search(duck, view):
    result = shop.mined(duck, customer="buyer")
    page = view(result)
    stored = [[*row["antecedent_labels"], *row["consequent_labels"]] for row in result.findings]
    assert len(stored) == 2
    assert texts(page, "#findings .item") == [name for names in stored for name in names]
    assert column(page, "Customers") == ["7", "7", "7", "7", "2", "2"]
    search(page, "rye")
    assert texts(page, "#findings li > *") == [
        "6.3\N{MULTIPLICATION SIGN} as likely",
        "100% of baskets with Rye also have Ham, against 16.0% of all baskets.",
        "48 baskets · 7 customers · across categories",
    ]
    search(page, "mustard")
    assert page.inner_text("#findings-scope") == (
        "No main finding about “Mustard” is in view. These are the best rules for it."
    )
    assert texts(page, "#findings .antecedent") == ["Smoked ham"]


def test_partners_need_no_rules(site, view):
    page = view(shop.mined(site, rules=False, min_confidence=None), "#q=85123A")
    assert texts(page, "#partners article > p") == ["85123A · Deli · 80 baskets"]
    assert texts(page, "#partners li > :not(.bar)") == [
        "Rye",
        "In 60.0% of its baskets (48) · 6.3\N{MULTIPLICATION SIGN} as likely",
    ]
    page.click(".partner")
    assert texts(page, "#partners h3") == ["Rye"]
    assert "asked for itemsets only" in page.inner_text("#notes")


def test_two_stores_side_by_side(duck, view):
    page = view(shop.mined(duck, by="store"))
    page.click("#two-largest")
    assert texts(page, ".chip") == ["store North ✕", "Compared with South ✕"]
    assert (
        page.inner_text("#groups-scope") == "4 rules in both, 2 only in North and 0 only in South."
    )
    search(page, "85123A")
    # A rule that passes in one store is shown in both.
    set_filter(page, "Confidence", "50")
    assert texts(page, "#two-groups strong") == ["100%", "100%", "90.0%", "30.0%"]
    assert texts(page, "#partners h4") == ["In store North · 40 baskets", "In store South"]
    page.click("#clear")
    page.evaluate("location.hash = 'group=North&against=South&only=first'")
    expect(page.locator("#two-groups tbody tr")).to_have_count(2)
    assert [row[2] for row in cells(page, "#two-groups")] == ["Too rare or weak there"] * 2


def test_the_evaluation_and_the_comparison_show_once_stored(site, view):
    result = shop.mined(site, where="week = 1")
    assert texts(view(result), "#contents button") == (
        ["Findings", "Partners", "Rules", "Network", "Chart", "Terms"]
    )
    rates = {row["method"]: row["hit_rate"] for row in result.evaluate(where="week = 2", limit=1)}
    result.compare(where="week = 1", against="week = 2")
    page = view(result)
    shown = [float(text.rstrip("%")) for text in texts(page, "#evaluation strong")]
    assert shown == [round(rates[name] * 100, 1) for name in ("rules", "pairs", "bestsellers")]
    assert page.inner_text("#verdict") == result.verdict
    assert "1 of the 4 rules changed" in page.inner_text("#comparison-section")
    assert texts(page, "#changes .item, #changes strong") == ["Ham", "Rye", "90.0%", "30.0%"]
    search(page, "soap")
    expect(page.locator("#no-changes")).to_be_visible()

    # A later run leaves their tables, empty.
    page = view(shop.mined(site, by="store"))
    assert not {"Test", "Changes"} & set(texts(page, "#contents button"))


def test_each_store_has_its_own_evaluation(duck, view):
    result = shop.mined(duck, by="store", where="tid % 3 > 0")
    tested = result.evaluate(where="tid % 3 = 0", limit=1)
    rates = {(row["store"], row["method"]): row["hit_rate"] for row in tested}
    page = view(result, "#group=North&against=South")
    assert texts(page, "#evaluation h4") == ["In store North", "In store South"]
    assert [float(text.rstrip("%")) for text in texts(page, "#evaluation strong")] == [
        round(rates[store, method] * 100, 1)
        for store in ("North", "South")
        for method in ("rules", "pairs", "bestsellers")
    ]


def test_on_a_phone_nothing_scrolls_sideways_and_the_rules_are_near(duck, view):
    result = shop.mined(duck, by="store", value="week", customer="buyer", significant=0.05)
    result.compare(where="week = 1", against="week = 2")
    page = view(result, "#group=North&against=South")
    page.set_viewport_size(PHONE)
    page.click("#show-filters")
    page.wait_for_function(
        "() => [document.documentElement, ...document.querySelectorAll('#bar, section, table')]"
        ".every(part => part.scrollWidth <= 390)"
    )
    page.click("#show-filters")
    assert page.locator("#rules").bounding_box()["y"] < 2 * PHONE["height"]
    page.click("#contents >> text=Rules")
    assert is_in_sight(page, "#rules tbody tr")


def test_a_result_of_the_first_release(view):
    Path("old.duckdb").write_bytes(gzip.decompress(FORMAT_1.read_bytes()))
    for prefix in ("plain", "rich"):
        result = sqlapriori.load(prefix)
        page = view(result)
        assert page.inner_text("#matches") == f"{len(result.rules)} rules"
    search(page, "b")
    assert "stored without findings" in page.inner_text("#findings-scope")
    assert "B > C" in rules_shown(page)
    page = view(sqlapriori.load("plain"), "#item=a")
    assert texts(page, ".partner") == ["b", "c"]
