"""The manual's links lead somewhere, and its reference is complete."""

import re
from pathlib import Path

import pytest
import typer

from sqlapriori.cli import COMMANDS, app

ROOT = Path(__file__).parents[2]
FOLDERS = ("benchmarks", "docs", "examples", "sql")
PAGES = sorted([*ROOT.glob("*.md"), *(p for name in FOLDERS for p in (ROOT / name).rglob("*.md"))])

pytestmark = pytest.mark.quick


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_relative_link_and_anchor_resolves():
    links = [(page, link) for page in PAGES for link in re.findall(r"]\(([^):]+)\)", prose(page))]
    assert links
    assert [(str(page), link) for page, link in links if not resolves(page, link)] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_the_reference_has_the_command_and_its_options(command):
    parts = re.split(r"(?m)^#+ (.*)", prose(ROOT / "docs/reference.md"))
    sections = dict(zip(parts[1::2], parts[2::2], strict=True))
    assert f"`{command}`" in sections["Commands"]

    own = [text for heading, text in sections.items() if f"`{command}`" in heading]
    documented = re.findall(r"--[\w-]+", " ".join([sections["Shared options"], *own]))
    parameters = typer.main.get_command(app).commands[command].params
    flags = {flag for one in parameters for flag in (*one.opts, *one.secondary_opts)}
    assert {flag for flag in flags if flag.startswith("--")} - set(documented) == set()
