"""Start Spark on a master URL. A process has one driver, which stays until the process ends."""

import atexit
import os
import re
import subprocess
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from pyspark import SparkConf, SparkContext
from pyspark.errors import PySparkRuntimeError
from pyspark.java_gateway import launch_gateway
from pyspark.sql import SparkSession

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.scratch import ScratchFolder
from sqlapriori.engines.base import Resources
from sqlapriori.engines.spark.errors import SparkError, explained, without_version_remarks

SMALLEST_MEMORY_LIMIT = 500_000_000
_LOOPBACK = "127.0.0.1"
_ONE_LAUNCH = threading.Lock()
# The master and resources that our own driver was started with.
_started: dict[str, Resources] = {}


def session_on(master: str, resources: Resources) -> SparkSession:
    with _ONE_LAUNCH, explained():
        running = SparkContext._active_spark_context
        if running is None:
            with without_version_remarks():
                spark = _start(master, resources)
            _started[master] = resources
            return spark
        if master not in (running.master, *_started):
            raise UsageError(
                f"This process already runs Spark on {running.master}, and can run only one. "
                "Give its SparkSession as db."
            )
        if resources != _started.get(master):
            refuse(resources)
        return SparkSession.builder.getOrCreate()


def refuse(resources: Resources) -> None:
    """A running Spark has its memory, cores and folders already."""
    given = [f"--{name.replace('_', '-')}" for name, value in vars(resources).items() if value]
    if given:
        raise UsageError(
            f"{' and '.join(given)} cannot change a Spark that is running already. "
            "Set its resources where it is started."
        )


def settings_for(master: str, resources: Resources) -> dict[str, str]:
    in_process = re.fullmatch(r"local(\[[^\]]*\])?", master)
    settings = {"spark.master": master, "spark.app.name": "sqlapriori"}
    if master.startswith("local"):
        settings["spark.driver.host"] = settings["spark.driver.bindAddress"] = _LOOPBACK
    if resources.memory_limit:
        if resources.memory_limit < SMALLEST_MEMORY_LIMIT:
            raise UsageError(
                "--memory-limit is too small for Spark: give at least "
                f"{SMALLEST_MEMORY_LIMIT // 10**6}MB."
            )
        role = "driver" if in_process else "executor"
        settings[f"spark.{role}.memory"] = f"{resources.memory_limit >> 20}m"
    if resources.threads:
        if in_process:
            settings["spark.master"] = f"local[{resources.threads}]"
        elif master.startswith(("spark://", "local-cluster")):
            settings["spark.cores.max"] = str(resources.threads)
        else:
            raise UsageError(
                "--threads has no meaning on this cluster. "
                "Set spark.executor.instances in spark-defaults.conf."
            )
    if resources.temp_dir and not in_process:
        raise UsageError(
            "--temp-dir cannot reach a cluster's executors. Set SPARK_LOCAL_DIRS on its workers."
        )
    return settings


def _start(master: str, resources: Resources) -> SparkSession:
    settings = settings_for(master, resources)
    is_local = master.startswith("local")
    if SparkContext._gateway is None:
        _launch_jvm(settings, ScratchFolder(resources.temp_dir), is_local)
    else:
        # The JVM of a session that has been stopped, or of spark-submit.
        refuse(resources)
        SparkContext._ensure_initialized()
    # Read in the JVM, this holds the user's spark-defaults.conf, which overrules our defaults.
    conf = SparkConf().setAll(list(settings.items()))
    conf.setIfMissing("spark.sql.catalogImplementation", "hive")
    conf.setIfMissing("spark.ui.enabled", "false")
    if is_local:
        conf.setIfMissing("spark.sql.shuffle.partitions", str(4 * (os.cpu_count() or 1)))
    return SparkSession.builder.config(conf=conf).getOrCreate()


def _launch_jvm(settings: dict[str, str], folder: ScratchFolder, is_local: bool) -> None:
    """The JVM writes its log to the scratch folder rather than over our output."""
    conf = SparkConf(loadDefaults=False).setAll(list(settings.items()))
    log = folder.path / "spark.log"
    if is_local:
        conf.set("spark.local.dir", str(folder.path))
        os.environ.setdefault("SPARK_LOCAL_IP", _LOOPBACK)
    with log.open("wb") as output:
        redirected = {"stdout": output, "stderr": subprocess.STDOUT}
        try:
            gateway = launch_gateway(conf, redirected)  # type: ignore[no-untyped-call]
        except PySparkRuntimeError:
            raise SqlAprioriError(
                f"Spark did not start: {_complaint(log)}. "
                "It needs Java 17 or later, on the PATH or in JAVA_HOME."
            ) from None
    SparkContext._ensure_initialized(gateway=gateway)
    gateway.jvm.System.setProperty("derby.stream.error.file", str(folder.path / "derby.log"))
    # Hive never removes its temporary folders.
    gateway.jvm.System.setProperty("java.io.tmpdir", str(folder.path))
    atexit.register(_stop, gateway, folder)


def _complaint(log: Path) -> str:
    lines = log.read_text(errors="replace").splitlines()
    said = [line for line in lines if line.strip() and not line.startswith(("\t", "WARNING"))]
    return said[0].rstrip(".") if said else "it gave no reason"


def _stop(gateway: Any, folder: ScratchFolder) -> None:
    """Wait for the JVM to end, or the next command would find the catalog still locked."""
    with suppress(SparkError), explained():
        if running := SparkContext._active_spark_context:
            running.stop()
    if gateway.proc:
        gateway.close()
        gateway.proc.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            gateway.proc.wait(timeout=30)
    folder.remove()
