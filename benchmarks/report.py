"""Measure the report of a million rules: its size, the time to open it, and each keystroke."""

import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import duckdb
from playwright.sync_api import Browser, sync_playwright

import sqlapriori
from benchmarks.data import DEFAULT_FOLDER, public_file
from benchmarks.markdown import seconds, table, verdict
from tests.report.chromium import launch

MOST_BYTES, MOST_OPENING, MOST_KEYSTROKE = 15e6, 3.0, 0.1
WORKLOADS: dict[str, dict[str, Any]] = {
    "journey": {"min_count": 6, "min_confidence": 0.02},
    "stores": {"min_count": 5, "min_confidence": 0.01, "by": "store_id"},
}
# Its first letters match nearly every rule, and its last ones a best seller with thousands.
_TYPED = "bananas 108"
# Between the keys of a quick typist, and of a slow one.
_PAUSES_MS = (120, 320)
# From the key going down to the next paint, by the browser's Event Timing.
_WATCH = """() => {
    window.slowest = 0;
    new PerformanceObserver((list) => {
        for (const { duration } of list.getEntries()) slowest = Math.max(slowest, duration);
    }).observe({ type: "event", durationThreshold: 16 });
}"""
_PAINTED = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def write(options: dict[str, Any], path: Path) -> None:
    lines, products = (public_file(f"journey_{of}.parquet") for of in ("transactions", "products"))
    result = sqlapriori.mine(
        db=duckdb.connect(),
        query=f"FROM {lines} LEFT JOIN {products} USING (product_id)",
        into="journey",
        transaction="basket_id",
        item="product_id",
        label="product_type",
        category="department",
        max_length=3,
        **options,
    )
    start = time.perf_counter()
    result.report(path)
    taken = seconds(time.perf_counter() - start)
    print(f"Wrote {path}, of {result.run.rule_count:,} rules, in {taken}.")


def in_browser(browser: Browser, path: Path) -> tuple[float, float]:
    page = browser.new_page(offline=True, viewport={"width": 1240, "height": 900})
    start = time.perf_counter()
    page.goto(path.as_uri())
    page.wait_for_selector("#rules td")
    page.evaluate(_PAINTED)
    opening = time.perf_counter() - start
    page.wait_for_selector("#scatter .point")
    page.focus("#search")
    page.evaluate(_WATCH)
    for pause in _PAUSES_MS:
        for key in [*_TYPED, *["Backspace"] * len(_TYPED)]:
            page.keyboard.press(key)
            page.wait_for_timeout(pause)
    slowest = page.evaluate("slowest") / 1000
    page.close()
    return opening, slowest


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DEFAULT_FOLDER, help="the cache folder")
    parser.add_argument("--build", action="store_true", help="only write the reports")
    parser.add_argument("--reuse", action="store_true", help="only open those written before")
    arguments = parser.parse_args()
    arguments.data.mkdir(parents=True, exist_ok=True)
    paths = {name: arguments.data.resolve() / f"report-{name}.html" for name in WORKLOADS}
    for name, path in paths.items():
        if not arguments.reuse:
            write(WORKLOADS[name], path)
    if arguments.build:
        return
    rows = []
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for name, path in paths.items():
            size, (opening, keystroke) = path.stat().st_size, in_browser(browser, path)
            met = size < MOST_BYTES and opening < MOST_OPENING and keystroke < MOST_KEYSTROKE
            figures = [f"{size / 1e6:.1f} MB", seconds(opening), f"{keystroke * 1000:.0f} ms"]
            rows.append([name, *figures, verdict(met)])
    print(table(["result", "file", "opening", "slowest keystroke", "targets"], rows))


if __name__ == "__main__":
    main()
