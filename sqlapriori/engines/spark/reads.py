"""The tables and local files below a query's views and data frames."""

import re
from urllib.parse import unquote, urlparse

from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Reads
from sqlapriori.engines.spark.session import LARGE, Session

_TABLE = re.compile(r"SubqueryAlias (\w+)\.(\w+)\.(\w+)")
# A folder that Spark wrote may have thousands of these.
_PART = re.compile(r"/part-[^/]*$")


def reads_of(session: Session, select: str) -> Reads:
    ((plans,),) = session.rows(f"EXPLAIN EXTENDED SELECT * FROM (\n{select}\n)")
    found = _TABLE.findall(plans)
    tables = {Name(*parts[start:]) for parts in found for start in (0, 1)}
    urls = map(urlparse, session.call(lambda: session.spark.sql(select).inputFiles(), LARGE))
    files = (_PART.sub("/part-*", unquote(url.path)) for url in urls if url.scheme == "file")
    return Reads(tables, list(dict.fromkeys(files)))
