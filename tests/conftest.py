"""One suite for every engine.

A test that takes `site` runs on DuckDB and PostgreSQL. Spark needs many seconds for a run, so it
gets the tests marked `every_engine`, which between them use every feature; --all-on-spark gives
it the rest too. A test that takes `duck` is about DuckDB alone.
"""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from sqlapriori.cli import app
from tests.sites.duckdb import DuckDBSite

ENGINES = ["duckdb", "postgres", "spark"]
# With -m quick: the DuckDB tests of these files, which touch every layer within a minute.
QUICK = {
    "cli/test_cli.py",
    "mining/test_counting.py",
    "mining/test_options.py",
    "mining/test_teaching.py",
    "pipeline/test_labels.py",
    "questions/test_recommend.py",
    "sources/test_layouts.py",
    "store/test_formats.py",
}
pytest_plugins = ["tests.sites.postgres", "tests.sites.spark"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=15,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all-on-spark", action="store_true", help="run every `site` test on Spark")


def pytest_configure(config):
    config.addinivalue_line("markers", "every_engine: also runs on Spark by default")
    config.addinivalue_line("markers", "quick: a selection that takes under a minute")


def pytest_generate_tests(metafunc):
    if "site" in metafunc.fixturenames:
        on_spark = metafunc.config.getoption("--all-on-spark") or (
            metafunc.definition.get_closest_marker("every_engine")
        )
        engines = [engine for engine in ENGINES if engine != "spark" or on_spark]
        metafunc.parametrize("site", engines, indirect=True)


@pytest.fixture
def site(request):
    return request.getfixturevalue(f"{request.param}_site")


@pytest.fixture
def duckdb_site():
    made = DuckDBSite()
    yield made
    made.db.close()


@pytest.fixture
def duck(duckdb_site):
    return duckdb_site


@pytest.fixture(autouse=True)
def _empty_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SQLAPRIORI_DB", raising=False)


@pytest.fixture
def cli():
    """Run the command line in this process, and check its exit status."""

    def invoke(*arguments, status=0, stdin=None):
        outcome = CliRunner().invoke(
            app, [str(argument) for argument in arguments], input=stdin, catch_exceptions=False
        )
        assert outcome.exit_code == status, outcome.output
        return outcome

    return invoke


_DATASETS = (
    os.environ.get("SQLAPRIORI_DATASETS") and Path(os.environ["SQLAPRIORI_DATASETS"]).resolve()
)


@pytest.fixture(scope="session")
def datasets():
    if not _DATASETS:
        pytest.skip("set SQLAPRIORI_DATASETS to the folder of public data sets")
    return _DATASETS


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # Under xdist, one worker takes all of Spark, so that only one JVM runs.
    for item in items:
        if "spark" in item.nodeid:
            item.add_marker(pytest.mark.xdist_group("spark"))
        elif "postgres" not in item.nodeid and "/".join(item.path.parts[-2:]) in QUICK:
            item.add_marker(pytest.mark.quick)
