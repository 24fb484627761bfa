"""Apache Spark, through a classic session or Spark Connect."""

from sqlapriori.core.errors import optional_import

optional_import("pyspark", "Spark", extra="spark")

from sqlapriori.engines.spark.database import SparkDatabase  # noqa: E402

__all__ = ["SparkDatabase"]
