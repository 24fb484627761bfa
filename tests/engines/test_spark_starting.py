"""Spark by address: a driver that we start, a cluster of two executors, and Spark Connect."""

import json
import os
import socket
import subprocess
import sys
import traceback
from pathlib import Path

import duckdb
import pytest

import sqlapriori
from sqlapriori import SqlAprioriError, UsageError
from sqlapriori.engines.base import Resources
from tests import oracle
from tests.mining.test_brute_force import shop
from tests.reading import itemsets_of, rules_of
from tests.sites.spark import QUICK_JVM

pytestmark = pytest.mark.usefixtures("spark_installed")

TOKEN = "hunter2hunter2"
ON_A_CLUSTER = """
import json, sqlapriori
from pyspark import SparkContext
from sqlapriori.engines.spark import scratch

# Or each statement on so few rows would be a single task.
scratch.SMALL_TABLE = 100
sqlapriori.mine(
    db="local-cluster[2,1,1024]",
    query="SELECT /*+ REPARTITION(4) */ * FROM parquet.`{path}`",
    min_count=8,
    max_length=3,
    memory_limit="800MiB",
)
context = SparkContext.getOrCreate()
executors = context._jsc.sc().statusStore().executorList(True)
tasks = [executors.apply(at).completedTasks() for at in range(executors.size())]
print(json.dumps([sum(map(bool, tasks)), context.getConf().get("spark.executor.memory")]))
"""


def python(*arguments, status=0, **environment):
    done = subprocess.run(
        [sys.executable, *arguments],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert done.returncode == status, done.stderr
    return done


@pytest.fixture
def spark_home(tmp_path_factory):
    """A Spark whose workers write outside the installed package."""
    import pyspark

    home = tmp_path_factory.mktemp("spark-home")
    for part in ("bin", "jars"):
        (home / part).symlink_to(Path(pyspark.__file__).parent / part)
    (home / "RELEASE").touch()
    (home / "conf").mkdir()
    (home / "conf" / "spark-defaults.conf").write_text(
        f"spark.driver.extraJavaOptions {QUICK_JVM}\n"
        f"spark.executor.extraJavaOptions {QUICK_JVM}\n"
        "spark.scheduler.minRegisteredResourcesRatio 1\n"
        "spark.cores.max 2\n"
        "spark.sql.shuffle.partitions 2\n"
    )
    return {"SPARK_HOME": str(home), "SPARK_SCALA_VERSION": "2.13"}


def test_two_executors_store_a_result_that_a_later_process_reads(tmp_path, spark_home):
    data = shop(1)
    lines = ", ".join(
        f"({tid}, {item})" for tid, basket in enumerate(data) for item in basket or ["NULL"]
    )
    duckdb.sql(f"FROM (VALUES {lines}) AS t(tid, item)").write_parquet("lines.parquet")
    mined = python("-c", ON_A_CLUSTER.format(path=tmp_path / "lines.parquet"), **spark_home)
    assert json.loads(mined.stdout) == [2, "800m"]
    assert mined.stderr == ""

    command = ("-m", "sqlapriori", "rules", "--db", "local[2]", "--format", "json")
    read = python(*command, **spark_home)
    frequent = oracle.itemsets(data, 8, max_length=3)
    assert rules_of(json.loads(read.stdout)) == oracle.rules(frequent, 0.5)
    assert read.stderr == ""
    assert {path.name for path in tmp_path.iterdir()} == {
        "lines.parquet",
        "metastore_db",
        "spark-warehouse",
    }


@pytest.fixture
def connect_url(spark_site):
    """A Connect server in the tests' own JVM, which shares their catalog."""
    context = spark_site.db.sparkContext
    kind = getattr(context._jvm, "org.apache.spark.sql.connect.service.SparkConnectService$")
    service = getattr(kind, "MODULE$")
    service.start(context._jsc.sc())
    yield f"sc://127.0.0.1:{service.localPort()}"
    service.stop(context._jvm.scala.Option.empty(), context._jvm.scala.Option.empty())


def test_over_spark_connect(spark_site, connect_url):
    from pyspark.sql.connect.session import SparkSession

    data, sales = shop(1), f"{spark_site.db.catalog.currentDatabase()}.sales"
    spark_site.load(data)
    url = f"{connect_url}/;x-password={TOKEN}"
    result = sqlapriori.mine(db=url, table=sales, into=sales, min_count=8)
    frequent = oracle.itemsets(data, 8)
    assert rules_of(result.rules.to_arrow().to_pylist()) == oracle.rules(frequent, 0.5)
    assert TOKEN not in f"{result.database} {spark_site.query('SELECT * FROM sales_run')}"
    with pytest.raises(SqlAprioriError, match="`colour` cannot be resolved") as raised:
        sqlapriori.mine(db=url, table=sales, where="colour = 1")
    assert "\n" not in str(raised.value)
    with pytest.raises(UsageError, match="one SELECT"):
        sqlapriori.mine(db=url, query=f"DROP TABLE {sales}")

    lent = SparkSession(connect_url)
    before = lent.conf.getAll
    singles = sqlapriori.mine(lent.table(sales), into=sales, min_count=8, max_length=1, rules=False)
    assert itemsets_of(singles.itemsets) == oracle.itemsets(data, 8, max_length=1)
    assert lent.conf.getAll == before
    assert not lent.sql("SHOW VIEWS").collect()
    lent.stop()


@pytest.mark.parametrize(
    "url",
    [
        "sc://127.0.0.1:{port}/;x-password={token}",
        "sc://127.0.0.1:{port}/;token={token}",
        "sc://127.0.0.1:{port}/;{token}",
        "sc://127.0.0.1:{port}/token={token}",
        "sc://me:{token}@127.0.0.1:{port}",
    ],
)
def test_a_token_is_in_no_message(url):
    # Bound but not listening: the port is ours, and refuses.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = url.format(port=closed.getsockname()[1], token=TOKEN)
        with pytest.raises(SqlAprioriError, match=r"Cannot connect|not a Spark Connect") as raised:
            sqlapriori.load(db=address)
    assert TOKEN not in "".join(traceback.format_exception(raised.value))
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("master", "resources", "expected"),
    [
        ("local[8]", Resources(threads=2), {"spark.master": "local[2]"}),
        ("local", Resources(2**30, temp_dir="."), {"spark.driver.memory": "1024m"}),
        ("local[*]", Resources(), {"spark.driver.bindAddress": "127.0.0.1"}),
        (
            "spark://127.0.0.1:7077",
            Resources(2**30, 6),
            {"spark.executor.memory": "1024m", "spark.cores.max": "6"},
        ),
    ],
)
def test_resources_become_settings(master, resources, expected):
    from sqlapriori.engines.spark.launch import settings_for

    assert expected.items() <= settings_for(master, resources).items()


@pytest.mark.parametrize(
    ("master", "resources", "option"),
    [
        ("local", Resources(memory_limit=10**8), "--memory-limit"),
        ("yarn", Resources(threads=2), "--threads"),
        ("spark://127.0.0.1:7077", Resources(temp_dir="."), "--temp-dir"),
    ],
)
def test_resources_that_cannot_apply_are_refused(master, resources, option):
    from sqlapriori.engines.spark.launch import settings_for

    with pytest.raises(UsageError, match=option):
        settings_for(master, resources)


def test_a_master_url_finds_the_running_spark_or_is_refused(spark_site):
    assert sqlapriori.list_results(db="local[2]") == []
    with pytest.raises(UsageError, match=r"already runs Spark on local\[2\]"):
        sqlapriori.list_results(db="local[1]")


def test_without_java(tmp_path):
    done = python("-m", "sqlapriori", "list", "--db", "local", status=1, JAVA_HOME=str(tmp_path))
    assert "needs Java 17" in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_without_pyspark():
    hidden = "import sys; sys.modules['pyspark'] = None; from sqlapriori.cli import main; main()"
    assert "'spark' extra" in python("-c", hidden, "list", "--db", "local", status=1).stderr
