"""Start Chromium, and read a report in it."""

import os
import shutil

from playwright.sync_api import expect

PROGRAM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
PHONE = {"width": 390, "height": 844}
_QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


def launch(playwright):
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return playwright.chromium.launch(
        executable_path=PROGRAM, args=_QUIET, chromium_sandbox=not as_root
    )


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def column(page, title):
    index = texts(page, "#rules th").index(title)
    return texts(page, f"#rules td:nth-child({index + 1})")


def rules_shown(page):
    """The table's rules, as in `Tea Jam > Milk`."""
    return page.eval_on_selector_all(
        "#rules tbody tr",
        "rows => rows.map(row => ['.antecedent', '.consequent'].map(side =>"
        " [...row.querySelectorAll(side)].map(item => item.textContent).join(' ')).join(' > '))",
    )


def sort_by(page, title):
    page.locator("#rules thead").get_by_role("button", name=title).click()


def search(page, words, matches=None):
    page.fill("#search", words)
    if matches:
        expect(page.locator("#matches")).to_have_text(matches)


def set_filter(page, label, value):
    if page.locator("#filters").is_hidden():
        page.click("#show-filters")
    control = page.locator("#filters label", has_text=label).locator("input, select")
    if isinstance(value, bool):
        control.set_checked(value)
    elif control.evaluate("control => control.tagName") == "SELECT":
        control.select_option(label=value)
    else:
        control.fill(value)


def is_in_sight(page, selector):
    """Whether the first such element starts on the screen, and below the bar."""
    bar, box = (page.locator(each).first.bounding_box() for each in ("#bar", selector))
    return bar["y"] + bar["height"] - 1 <= box["y"] < page.viewport_size["height"]
