"""One local Spark for the whole test session, and an empty schema in it for each test."""

import importlib.util
import itertools
import os
import re
import shutil

import pytest

from tests.sites.base import Site

LOOPBACK_ONLY = {
    "spark.connect.grpc.binding.address": "127.0.0.1",
    "spark.connect.grpc.binding.port": "0",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
}
# The tests' statements are too short-lived for the optimizing compiler to pay.
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC"
_numbers = itertools.count()


class SparkSite(Site):
    name = "spark"

    def __init__(self, session):
        self.db = session

    def create(self, table, columns, rows):
        from sqlapriori.core.templates import Name
        from sqlapriori.engines.spark.dialect import quote

        def literal(value):
            if isinstance(value, list | tuple):
                return f"array({', '.join(map(literal, value))})"
            return quote(value if value is None or isinstance(value, int) else str(value))

        typed = ", ".join(
            f"CAST(col{number} AS {_spark_type(type_)}) AS {quote(Name(name))}"
            for number, (name, type_) in enumerate(columns.items(), 1)
        )
        values = ", ".join(
            f"({', '.join(map(literal, row))})" for row in rows or [[None] * len(columns)]
        )
        table = table.replace('"', "`")
        self.db.sql(f"DROP TABLE IF EXISTS {table}")
        self.db.sql(
            f"CREATE TABLE {table} AS SELECT /*+ COALESCE(1) */ {typed} "
            f"FROM VALUES {values} WHERE {bool(rows)}"
        )

    def query(self, sql):
        return [tuple(row) for row in self.db.sql(sql).collect()]

    def tables(self):
        return {name for _, name, _ in self.query("SHOW TABLES")}


def _spark_type(type_):
    return re.sub(r"(.*)\[\]", r"ARRAY<\1>", re.sub(r"TEXT|VARCHAR", "STRING", type_))


@pytest.fixture(scope="session")
def spark_installed():
    missing = None
    if not importlib.util.find_spec("pyspark"):
        missing = "Spark tests need pyspark: install the spark extra"
    elif not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        missing = "Spark tests need Java 17 or later"
    if missing:
        (pytest.fail if os.environ.get("SQLAPRIORI_REQUIRE_ALL") else pytest.skip)(missing)
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"


@pytest.fixture(scope="session")
def spark_session(spark_installed, tmp_path_factory):
    from pyspark.sql import SparkSession

    settings = {
        **LOOPBACK_ONLY,
        "spark.driver.extraJavaOptions": QUICK_JVM,
        "spark.driver.memory": "2g",
        # Compiling costs more than it saves here. The test on a cluster runs with it.
        "spark.sql.codegen.factoryMode": "NO_CODEGEN",
        "spark.sql.codegen.wholeStage": "false",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
        "spark.ui.showConsoleProgress": "false",
    }
    session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    yield session
    session.stop()


@pytest.fixture
def spark_site(spark_session):
    schema = f"site_{next(_numbers)}"
    spark_session.sql(f"CREATE SCHEMA {schema}")
    spark_session.sql(f"USE {schema}")
    yield SparkSite(spark_session)
    spark_session.sql("USE default")
    for _, view, _ in spark_session.sql("SHOW VIEWS").collect():
        spark_session.catalog.dropTempView(view)
    for (made,) in spark_session.sql("SHOW SCHEMAS").collect():
        if made != "default":
            spark_session.sql(f"DROP SCHEMA {made} CASCADE")
