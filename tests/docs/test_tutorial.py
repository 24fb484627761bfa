"""The example shop, and docs/tutorial.md run as it is written."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import duckdb
import openpyxl
import pytest

ROOT = Path(__file__).parents[2]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def python(script, *arguments):
    return subprocess.run(
        [sys.executable, ROOT / script, *arguments], capture_output=True, text=True, check=False
    )


def query(database, sql):
    with duckdb.connect(database) as connection:
        return connection.execute(sql).fetchall()


def test_the_tutorial_shows_what_its_commands_print(cli):
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        if language == "pycon":
            session = doctest.DocTestParser().get_doctest(block, {}, "tutorial", None, 0)
            assert doctest.DocTestRunner(optionflags=LOOSELY).run(session).failed == 0
            continue
        for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, shown = step.partition("\n")
            program, *arguments = shlex.split(command)
            printed = python(*arguments).stdout if program == "python" else cli(*arguments).output
            # A rule under the headings is as long as the rows that are left out make it.
            shown, printed = (re.sub("─+", "─", text) for text in (shown, printed))
            assert doctest.OutputChecker().check_output(shown, printed, LOOSELY), (
                f"$ {command}\n{printed}"
            )

    heading, *partners = openpyxl.load_workbook("partners.xlsx").active.values
    assert heading[:3] == ("item", "rank", "partner")
    assert ("Gin", 1, "Tonic water") in {row[:3] for row in partners}
    assert "Tonic water" in Path("report.html").read_text(encoding="utf-8")


def test_the_shop_is_the_same_when_made_again():
    contents = []
    for _ in range(2):
        assert python("examples/shop.py", "mine.duckdb").returncode == 0
        contents.append(
            query("mine.duckdb", "FROM sales JOIN products USING (product) ORDER BY ALL")
        )
    assert contents[0] == contents[1]
    assert query("mine.duckdb", "SELECT count(*) FROM sales") == [(len(contents[0]),)]


@pytest.mark.parametrize(("kind", "name"), [("TABLE", "Sales"), ("VIEW", "products")])
def test_the_shop_leaves_other_tables_alone(kind, name):
    query("shop.duckdb", f"CREATE {kind} {name} AS SELECT 42")
    outcome = python("examples/shop.py")
    assert outcome.returncode == 1
    assert f"{name} that this script did not make" in outcome.stderr
    assert query("shop.duckdb", "SHOW TABLES") == [(name,)]
    assert query("shop.duckdb", f"FROM {name}") == [(42,)]
