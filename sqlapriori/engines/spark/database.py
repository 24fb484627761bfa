"""Borrow a SparkSession, start one on a master, or open one on a Spark Connect server."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any
from urllib.parse import unquote

from sqlapriori.core.errors import SqlAprioriError, UsageError, optional_import
from sqlapriori.engines.base import Database, Resources
from sqlapriori.engines.spark import launch
from sqlapriori.engines.spark.engine import SparkEngine
from sqlapriori.engines.spark.errors import SparkError, explained, without_version_remarks
from sqlapriori.engines.spark.session import Session

_URL = re.compile(
    r"(?P<scheme>(?:\w+://)*)(?:(?P<user>[^;]*)@)?(?P<host>[^/;?]*)(?P<rest>.*)", re.DOTALL
)
_SHORTEST_SECRET = 4


class SparkDatabase(Database):
    has = SparkEngine.has

    def __init__(self, db: object) -> None:
        # By name, because Connect's class is no subclass of the classic one.
        if not isinstance(db, str) and "SparkSession" not in (
            kind.__name__ for kind in type(db).__mro__
        ):
            raise UsageError(f"db takes a SparkSession, not a {type(db).__name__}.")
        self._db: Any = db
        self._name = "the open SparkSession"
        self._secrets: list[str] = []
        if isinstance(db, str) and (url := _URL.fullmatch(db)):
            self._name = url["scheme"] + url["host"]
            parts = [*(url["user"] or "").split(":"), *re.split(r";(?:\w+=)?", url["rest"])]
            spellings = {spelling for part in parts for spelling in (part, unquote(part))}
            long_enough = (text for text in spellings if len(text) >= _SHORTEST_SECRET)
            self._secrets = sorted(long_enough, key=len, reverse=True)

    def __str__(self) -> str:
        return self._name

    @contextmanager
    def connect(
        self, *, write: bool = False, resources: Resources | None = None
    ) -> Iterator[SparkEngine]:
        resources = resources or Resources()
        with ExitStack() as stack:
            spark = self._db
            if isinstance(spark, str) and not spark.startswith("sc://"):
                spark = launch.session_on(spark, resources)
            else:
                launch.refuse(resources)
                if isinstance(spark, str):
                    spark = stack.enter_context(self._remote(spark))
            yield stack.enter_context(SparkEngine(Session(spark, self._secrets), write))

    @contextmanager
    def _remote(self, url: str) -> Iterator[Any]:
        """A session of our own. Ending it frees whatever the server still holds for it."""
        with without_version_remarks():
            remote = optional_import("pyspark.sql.connect.session", "Spark Connect", extra="spark")
        from pyspark.sql.connect.client.retries import DefaultPolicy

        try:
            with explained(self._secrets):
                spark = remote.SparkSession(url)
        except (SparkError, ValueError):
            raise UsageError(
                "--db is not a Spark Connect URL, which reads sc://HOST:PORT/;NAME=VALUE."
            ) from None
        # Not SparkSession.stop, which would also stop a server that the user started here.
        with closing(spark.client) as client:
            patient = client.get_retry_policies()
            # PySpark would go on knocking at a wrong address for ten minutes.
            client.set_retry_policies([DefaultPolicy(max_retries=2)])
            try:
                with explained(self._secrets):
                    spark.conf.get("spark.sql.session.timeZone")
            except SparkError as error:
                raise SqlAprioriError(f"Cannot connect to {self}. {error}") from None
            client.set_retry_policies(patient)
            try:
                yield spark
            finally:
                # A session that the URL names is the user's.
                if ";session_id=" not in url:
                    with suppress(SparkError), explained(self._secrets):
                        client.release_session()
