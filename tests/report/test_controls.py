"""The search, the filters and the address that mirrors them."""

import pytest
from playwright.sync_api import expect

from tests.report import shop
from tests.report.chromium import (
    PHONE,
    is_in_sight,
    rules_shown,
    search,
    set_filter,
    sort_by,
    texts,
)

CARE = ["Shampoo > Soap", "Soap > Shampoo"]
HAM = ["Rye > Ham", "Ham > Rye"]
SMOKED = ["Smoked ham > Mustard", "Mustard > Smoked ham"]


@pytest.fixture
def page(duck, view):
    return view(shop.mined(duck))


def everything(page):
    """What the controls say and what the views show."""
    controls = page.eval_on_selector_all(
        "[name]:is(input, select)",
        "all => all.map(c => c.type == 'checkbox' ? c.checked : c.value)",
    )
    shown = ("#chips", "#matches", "#findings", "#partners", "#rules", "th[aria-sort]", ".node")
    return controls, [texts(page, selector) for selector in shown]


def test_whole_words_come_first_and_codes_are_found(page):
    assert rules_shown(page) == CARE + HAM + SMOKED
    search(page, "Ham")
    assert rules_shown(page) == HAM + SMOKED + CARE
    assert texts(page, "#found .offer") == ["Ham", "Smoked ham", "Shampoo"]
    assert page.locator("#rules .partial").count() == 2
    assert "Shampoo" not in page.inner_text("#findings") + page.inner_text("#partners")
    search(page, "ampo")
    assert rules_shown(page) == CARE
    search(page, "85123a")
    assert rules_shown(page) == HAM
    assert texts(page, "#partners h3") == ["Ham"]
    search(page, "caviar", "0 of 6 rules")
    assert "Nothing in view matches “caviar”" in page.inner_text("#findings-scope")


def test_each_filter_and_clearing_them_all(page):
    untouched = everything(page)
    for label, value, rules in [
        ("Support", "9.6", CARE + HAM),
        ("Support", "9.7", CARE),
        ("Confidence", "60", CARE + HAM),
        ("Confidence", "61", [*CARE, HAM[0]]),
        ("Lift", "6.3", SMOKED),
        ("Category", "Deli", HAM + SMOKED),
        ("Across", True, HAM),
    ]:
        set_filter(page, label, value)
        assert rules_shown(page) == rules
        assert page.inner_text("#show-filters") == "Filters (1)"
        page.click("#clear")
        assert everything(page) == untouched
    set_filter(page, "Support", "9.7")
    page.click("#show-filters")
    page.get_by_role("button", name="Support at least 9.7%").click()
    assert everything(page) == untouched

    search(page, "soap")
    page.get_by_label("Hide Soap").click()
    assert rules_shown(page) == HAM + SMOKED
    assert "Soap" not in page.inner_text("#views")
    page.click(".hidden-item")
    assert everything(page) == untouched
    expect(page.locator("#clear")).to_be_hidden()


def test_back_forward_a_reload_and_a_link_restore_controls_and_content(page):
    steps = [
        lambda: page.locator("#search").press_sequentially("ham"),
        lambda: page.locator("#found .offer").first.click(),
        lambda: set_filter(page, "Confidence", "70"),
        lambda: set_filter(page, "Across", True),
        lambda: sort_by(page, "Lift"),
        lambda: page.get_by_label("Hide Ham").click(),
        lambda: page.click("#clear"),
    ]
    seen = [(page.url, everything(page))]
    for step in steps:
        step()
        seen.append((page.url, everything(page)))
    assert seen[4][0].endswith("#item=85123A&confidence=70&cross=1")
    for _, state in reversed(seen[:-1]):
        page.go_back()
        assert everything(page) == state
    for _, state in seen[1:5]:
        page.go_forward()
        assert everything(page) == state
    page.reload()
    assert everything(page) == seen[4][1]
    page.goto("about:blank")
    page.goto(seen[6][0])
    assert everything(page) == seen[6][1]


def test_an_address_that_the_controls_cannot_show_is_passed_over(page):
    untouched = everything(page)
    page.goto("about:blank")
    page.go_back()
    page.goto(f"{page.url}#lift=x&category=Toys&side=length&sort=no&start=-7&group=a&%")
    assert everything(page) == untouched


@pytest.mark.parametrize("size", [PHONE, {"width": 1240, "height": 600}])
def test_what_is_found_is_in_sight(page, size):
    page.set_viewport_size(size)
    search(page, "rye")
    assert is_in_sight(page, "#findings li")
    search(page, "")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    search(page, "soap")
    assert is_in_sight(page, "#findings li")
    page.click("#clear")
    page.click("#contents >> text=Rules")
    page.evaluate("scrollBy(0, 150)")
    search(page, "mustard")
    assert is_in_sight(page, "#rules tbody tr")
    page.locator("#rules .item").first.click()
    assert is_in_sight(page, "#findings li")
    page.locator(".node", has_text="Mustard").click()
    assert is_in_sight(page, ".hub")
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def test_by_keyboard_alone(page):
    def tab_to(selector, key="Tab"):
        for _ in range(60):
            page.keyboard.press(key)
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"{key} never reaches {selector}")

    tab_to("#search")
    page.keyboard.type("ham")
    page.keyboard.press("Enter")
    assert rules_shown(page) == HAM
    tab_to("#show-filters")
    page.keyboard.press("Space")
    tab_to("[name=confidence]")
    page.keyboard.type("70")
    assert rules_shown(page) == HAM[:1]
    tab_to("[data-section=network-section]")
    page.keyboard.press("Enter")
    tab_to(".node:not(.hub)")
    page.keyboard.press("Space")
    expect(page.locator(".hub")).to_have_text("Rye")
    expect(page.locator("#network-section :focus")).to_have_count(1)
    tab_to("#download", "Shift+Tab")
    with page.expect_download():
        page.keyboard.press("Enter")
    tab_to("#clear", "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#matches")).to_have_text("6 rules")
    expect(page.locator("#matches")).to_be_focused()
