"""No part of a password is printed or stored, however the URL is written."""

import traceback
from pathlib import Path
from urllib.parse import quote

import pytest

import sqlapriori
from sqlapriori import SqlAprioriError

PASSWORD = "swordfish@/?&%:marlin"


def leaks(text):
    return [part for part in ("swordfish", "marlin") if part in text]


@pytest.fixture
def place(postgres_site):
    postgres_site.load(["ab", "ab"])
    postgres_site.query(f"ALTER ROLE miner PASSWORD '{PASSWORD}'")
    yield {"host": f"127.0.0.1:{postgres_site.server.port}", "port": postgres_site.server.port}
    postgres_site.query(f"ALTER ROLE miner PASSWORD '{postgres_site.server.password}'")


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://miner:{encoded}@{host}/shop",
        "POSTGRES://{host}/shop?user=miner&password={encoded}",
        "host=127.0.0.1 port={port} dbname=shop user=miner password={plain}",
    ],
)
def test_a_run_keeps_no_password(postgres_site, place, cli, monkeypatch, form):
    url = form.format(encoded=quote(PASSWORD, safe=""), plain=PASSWORD, **place)
    monkeypatch.setenv("SQLAPRIORI_DB", url)
    printed = cli("run", "--table", "sales", "--save-sql", "run.sql").output
    assert f"postgresql://miner@{place['host']}/shop" in printed
    result = sqlapriori.load()
    result.report("report.html")
    texts = [
        printed,
        cli("list").output,
        cli("run", "--table", "missing", status=1).output,
        f"{result.database} {result.database!r} {vars(result.database)} {vars(result)}",
        str(postgres_site.query("SELECT * FROM sales_run")),
        Path("run.sql").read_text(),
        Path("report.html").read_text(),
    ]
    assert not leaks("".join(texts))


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ("postgresql://miner:swordfish@{host}/shop", "password authentication failed"),
        ("postgresql://miner@{host}/shop?password=swordfish", "password authentication failed"),
        ("postgresql://miner:swordfish@marlin@{host}/shop", "percent-encode"),
        ("postgresql://miner:swordfish/marlin@{host}/shop", "percent-encode"),
        ("postgresql://miner:12/marlin@{host}/shop", "percent-encode"),
        ("postgresql://miner:swordfish%marlin@{host}/shop", "percent-encode"),
        ("postgresql://miner:swordfish%ff@{host}/shop", "percent-encode"),
        ("postgresql://miner:swordfish/shop", "percent-encode"),
        ("postgresql://miner:swordfish@[::1/shop", "percent-encode"),
        ("postgresql://{host}?password=swordfish@marlin", "percent-encode"),
        ("postgresql://{host}/shop?password=swordfish&marlin", "percent-encode"),
        ("postgresql:/miner:swordfish@{host}/shop", "percent-encode"),
        ("host=127.0.0.1 password=swordfish marlin", "not a valid"),
    ],
)
def test_an_error_shows_no_password(place, form, message):
    with pytest.raises(SqlAprioriError, match=message) as caught:
        sqlapriori.load(db=form.format(**place))
    assert not leaks("".join(traceback.format_exception(caught.value)))
