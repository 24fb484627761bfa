"""What others have built on a result in PostgreSQL survives a rerun."""

from pathlib import Path

import pytest

import sqlapriori
from sqlapriori import SqlAprioriError
from tests.engines.test_postgres import At

BUILD = """
GRANT SELECT ON sales_rules, sales_run TO PUBLIC;
GRANT SELECT (item) ON sales_items TO admin WITH GRANT OPTION;
COMMENT ON VIEW sales_rules IS 'For the buyers';
COMMENT ON TABLE sales_run IS 'When it ran';
COMMENT ON COLUMN sales_rules.lift IS 'Above 1 is good';
CREATE INDEX by_length ON sales__itemsets (length);
ALTER VIEW sales_rules SET (security_barrier = true)
"""
BUILT = """
SELECT
    ARRAY(SELECT concat(relacl, reloptions, obj_description(oid)) FROM pg_class
          WHERE relname IN ('sales_rules', 'sales_run') ORDER BY relname),
    ARRAY(SELECT concat(attacl, col_description(attrelid, attnum)) FROM pg_attribute
          WHERE (attrelid::regclass::text, attname) IN
              (('sales_rules', 'lift'), ('sales_items', 'item')) ORDER BY attname),
    ARRAY(SELECT indexdef FROM pg_indexes WHERE indexname = 'by_length')
"""
NO_MINING = At("Pass 1", lambda: pytest.fail("refused only after the mining began"))
AS_NUMBERS = "SELECT tid, ascii(item) AS item FROM sales"


@pytest.fixture
def pg(postgres_site):
    postgres_site.mine(["abc", "abc", "ab", "ad"], min_count=2)
    return postgres_site


def rerun(pg, **options):
    return pg.mine(**{"min_count": 3, "into": "sales"} | options)


@pytest.mark.parametrize(
    "options",
    [{}, {"query": AS_NUMBERS}, {"query": "SELECT *, 1 AS shop FROM sales", "by": "shop"}],
    ids=["same columns", "other types", "other columns"],
)
def test_grants_comments_and_indexes_survive(pg, options):
    pg.query(BUILD)
    built = pg.query(BUILT)
    result = rerun(pg, **options)
    assert (len(result.rules), pg.query(BUILT)) == (2, built)
    assert (len(result.derive_rules(min_confidence=1).rules), pg.query(BUILT)) == (1, built)
    sqlapriori.drop(db=pg.db)
    assert pg.tables() == {"sales"}


def test_a_grant_that_was_revoked_stays_revoked(pg):
    pg.query("ALTER DEFAULT PRIVILEGES IN SCHEMA miner GRANT SELECT ON TABLES TO PUBLIC")
    rerun(pg, query=AS_NUMBERS)
    assert pg.query("SELECT has_table_privilege('public', 'sales_rules', 'SELECT')") == [(False,)]


def test_views_on_every_relation_survive_and_show_the_new_result(pg):
    result = sqlapriori.load(db=pg.db)
    result.recommend(table="sales")
    for name in result.run.tables:
        if not name.startswith("sales__"):
            pg.query(f"CREATE VIEW my_{name} AS SELECT * FROM {name}")
    pg.query("CREATE MATERIALIZED VIEW my_copy AS SELECT rule FROM sales_rules")

    def sizes():
        names = ("rules", "l3", "recommendations", "run")
        return [len(pg.query(f"SELECT * FROM my_sales_{name}")) for name in names]

    assert sizes() == [12, 1, 1, 1]
    result.derive_rules(min_confidence=1)
    assert sizes() == [6, 1, 0, 1]
    rerun(pg)
    assert sizes() == [2, 0, 0, 1]
    rerun(pg, min_count=2).recommend(table="sales")
    assert sizes() == [12, 1, 1, 1]


@pytest.mark.parametrize("kind", ["VIEW", "MATERIALIZED VIEW"])
@pytest.mark.parametrize(
    "options", [{"rules": False}, {"significant": 0.5}, {"query": AS_NUMBERS}], ids=str
)
def test_columns_never_change_or_go_under_a_view(pg, kind, options):
    create = f"CREATE {kind} my_best AS SELECT rule FROM sales_rules"
    message, old = "my_best reads sales_rules", sqlapriori.load(db=pg.db)
    with pg.server.connect() as other, pytest.raises(SqlAprioriError, match=message):
        rerun(pg, **options, progress=At("Storing the result", lambda: other.execute(create)))
    with pytest.raises(SqlAprioriError, match=message):
        rerun(pg, **options, progress=NO_MINING)
    with pytest.raises(SqlAprioriError, match=message):
        old.derive_rules(significant=0.5)
    with pytest.raises(SqlAprioriError, match=message):
        sqlapriori.drop("sales", db=pg.url)
    assert len(pg.query("SELECT * FROM my_best")) == len(old.rules) == 12


def test_columns_may_be_added_after_those_that_a_view_reads(pg):
    pg.query("CREATE VIEW my_rules AS SELECT * FROM sales_rules")
    rerun(pg, query="SELECT *, upper(item) AS aisle FROM sales", category="aisle")
    crossing = pg.query("SELECT cross_category FROM my_rules JOIN sales_rules USING (rule)")
    assert crossing == [(True,), (True,)]


def test_a_transaction_that_began_earlier_still_sees_the_old_result(pg):
    with pg.server.connect() as reader:
        reader.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT * FROM sales")
        rerun(pg)
        assert len(reader.execute("SELECT * FROM sales_rules").fetchall()) == 12
        reader.execute("COMMIT")
        assert len(reader.execute("SELECT * FROM sales_rules").fetchall()) == 2


def test_a_result_that_is_replicated_can_be_rerun(pg):
    pg.query("CREATE PUBLICATION feed FOR TABLE sales__rules, sales_run")
    try:
        assert len(rerun(pg).rules) == 2
        assert len(pg.query("SELECT * FROM pg_publication_tables")) == 2
    finally:
        pg.query("DROP PUBLICATION feed")


def test_a_result_in_format_1_is_rerun_under_a_users_views(postgres_site):
    pg, public = postgres_site, ("rules", "items", "itemsets", "l2", "run", "passes")
    pg.query((Path(__file__).parent / "stored/format-1.sql").read_text())
    for name in public:
        pg.query(f"CREATE VIEW my_{name} AS SELECT * FROM sales_{name}")
    assert len(pg.query("SELECT * FROM my_rules")) == 12
    result = rerun(pg, label="name")
    assert sorted(pg.query("SELECT rule FROM my_rules")) == [("{A} => {B}",), ("{B} => {A}",)]
    assert pg.query("SELECT run_id FROM my_run") == [(result.run.run_id,)]
    assert sqlapriori.load(db=pg.db).run.options == result.run.options
