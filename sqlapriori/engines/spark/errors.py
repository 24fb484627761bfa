"""Turn what PySpark raises into one line, with the way out where we know it."""

import logging
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from py4j.protocol import Py4JError, Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.logger import PySparkLogger

from sqlapriori.core.errors import EngineError

_MORE_MEMORY = "Give Spark more memory: --memory-limit, if sqlapriori starts it."
_REMEDIES = {
    "Another instance of Derby": (
        "Another Spark process has the catalog in this folder open. End it and run again."
    ),
    "OutOfMemoryError": _MORE_MEMORY,
    "UNABLE_TO_ACQUIRE_MEMORY": _MORE_MEMORY,
    "No space left": "The disk is full. Free some space, or give --temp-dir on another disk.",
    "CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND": "An executor was lost with its scratch rows. Run again.",
    "StatusCode.UNAVAILABLE": "Check that the Spark Connect server is running at --db.",
}
# PySpark prints each error here, as JSON with a stack trace, before it raises it.
_LOGGERS = ("SQLQueryContextLogger", "DataFrameQueryContextLogger")
_JAVA_CLASS = re.compile(r"\(?\b(?:[a-z]\w*\.){2,}[\w$]*(?:Exception|Error)\b[:)] ?")


class SparkError(EngineError):
    """`condition` is Spark's name for the error, such as PARSE_SYNTAX_ERROR, if it has one."""

    condition = ""


def without_version_remarks() -> AbstractContextManager[object]:
    """As it starts, PySpark warns about the version of pandas, which a run does not use."""
    return warnings.catch_warnings(action="ignore", category=FutureWarning)


@contextmanager
def explained(secrets: Sequence[str] = ()) -> Iterator[None]:
    def silence(record: logging.LogRecord) -> bool:
        return False

    loggers = [PySparkLogger.getLogger(name) for name in _LOGGERS]
    for logger in loggers:
        logger.addFilter(silence)
    try:
        yield
    except (PySparkException, Py4JError, ConnectionError) as error:
        # The original is left out of the chain: it holds a JVM trace, and perhaps a token.
        raise _one_line(error, secrets) from None
    finally:
        for logger in loggers:
            logger.removeFilter(silence)


def _one_line(error: Exception, secrets: Sequence[str]) -> SparkError:
    if not isinstance(error, PySparkException | Py4JJavaError):
        return SparkError(f"The Spark driver has stopped, perhaps out of memory. {_MORE_MEMORY}")
    whole = str(error) + (getattr(error, "_stackTrace", None) or "")
    text = error.java_exception.toString() if isinstance(error, Py4JJavaError) else str(error)
    if details := re.search(r'details = "(.*)"', text):
        text = details[1]
    cause = _JAVA_CLASS.sub("", text.strip().partition("\n")[0])
    cause = re.sub(r"\s*SQLSTATE: \w+.*", "", cause).rstrip(".;: ") or type(error).__name__
    for secret in secrets:
        cause = cause.replace(secret, "***")
    remedy = next((way for sign, way in _REMEDIES.items() if sign in whole), "")
    explanation = SparkError(f"Spark: {cause}. {remedy}".strip())
    if condition := re.match(r"\[([A-Z_]+)", cause):
        explanation.condition = condition[1]
    return explanation
