"""A connection that only reads holds its resources too."""

import os
from pathlib import Path

import duckdb
import pytest

from sqlapriori.engines import database
from sqlapriori.engines.base import Resources

LIMITED = Resources(memory_limit=64 * 2**20, threads=1)
TOO_LARGE = "SELECT range AS n, md5(CAST(range AS TEXT)) AS text FROM range(2_000_000)"


@pytest.fixture
def file():
    Path("home").mkdir()
    duckdb.connect("home/shop.duckdb").close()
    return database("home/shop.duckdb")


def test_a_reader_spills_into_a_folder_that_outlives_the_reader_who_made_it(file):
    Path("spill").mkdir()
    first = file.connect(resources=Resources(temp_dir="spill"))
    first.__enter__()
    with file.connect(resources=LIMITED) as second:
        first.__exit__(None, None, None)
        assert second.rows("SELECT current_setting('memory_limit')") == [("64.0 MiB",)]
        assert second.threads() == 1
        assert second.create_scratch("large", TOO_LARGE)[1] == 2_000_000
        assert list(Path("spill").glob("*/spill/*"))
    assert not list(Path("spill").iterdir())


def test_a_database_in_a_read_only_folder_spills_elsewhere(file, monkeypatch):
    # Permissions do not bind root, who may be running the tests.
    home, access = Path("home").absolute(), os.access
    monkeypatch.setattr(os, "access", lambda path, mode: path != home and access(path, mode))
    with file.connect(resources=LIMITED) as engine:
        assert engine.create_scratch("large", TOO_LARGE)[1] == 2_000_000
        assert [path.name for path in home.iterdir()] == ["shop.duckdb"]


def test_a_reader_limits_a_lent_connection_and_puts_it_back(site):
    setting, limited = {"duckdb": ("memory_limit", "64.0 MiB"), "postgres": ("work_mem", "8MB")}[
        site.name
    ]
    ask = f"SELECT current_setting('{setting}')"
    before = site.query(ask)
    with database(site.db).connect(resources=LIMITED) as engine:
        assert engine.rows(ask) == [(limited,)]
    assert site.query(ask) == before
