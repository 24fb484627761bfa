"""Run statements on a SparkSession."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from itertools import islice
from typing import TYPE_CHECKING, Self

from pyspark.sql import DataFrame, types

from sqlapriori.core.errors import UsageError, optional_import
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import (
    NO_HINTS,
    Column,
    ColumnKind,
    Definition,
    Engine,
    Hints,
    Reads,
    Relation,
    Row,
)
from sqlapriori.engines.capabilities import Capabilities
from sqlapriori.engines.spark.catalog import Catalog
from sqlapriori.engines.spark.claim import Claim
from sqlapriori.engines.spark.dialect import SPARK, quote
from sqlapriori.engines.spark.errors import SparkError
from sqlapriori.engines.spark.publish import create_statement, drop_statement, publish
from sqlapriori.engines.spark.reads import reads_of
from sqlapriori.engines.spark.scratch import Scratch
from sqlapriori.engines.spark.session import EXACT, LARGE, Session

if TYPE_CHECKING:
    import pyarrow

_KINDS: dict[ColumnKind, tuple[type, ...]] = {
    "integer": (types.IntegralType,),
    "fraction": (types.FractionalType,),
    "text": (types.StringType, types.VarcharType, types.CharType),
    "boolean": (types.BooleanType,),
    "time": (types.DateType, types.TimestampType, types.TimestampNTZType),
    "list": (types.ArrayType,),
}


class SparkEngine(Engine):
    """SQL has no word for a checkpoint, so the saved script makes real tables in their place."""

    dialect = SPARK
    has = Capabilities()

    def __init__(self, session: Session, write: bool) -> None:
        super().__init__()
        self.script += [f"SET {key} = {value}" for key, value in EXACT.items()]
        self._session = session
        self._spark = session.spark
        self._catalog = Catalog(session)
        self._scratch = Scratch(session)
        self._keywords: dict[str, str] = {}
        self._write = write
        self._claims: dict[Name, Claim] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        # A session that has stopped took its scratch with it.
        with closing(self._session), suppress(SparkError):
            for claim in self._claims.values():
                claim.release()
            for name in reversed(list(self._scratch.relations)):
                self.drop_scratch(Name(name))

    def rows(self, select: str, hints: Hints = NO_HINTS) -> list[Row]:
        self.script.append(select)
        return self._session.rows(select, self._scratch.settings_for(select))

    def stream(self, select: str) -> Iterator[Row]:
        def every_row() -> Iterator[Row]:
            yield from map(tuple, self._spark.sql(select).toLocalIterator())

        rows = every_row()
        while batch := self._session.call(lambda: list(islice(rows, 10_000)), LARGE):
            yield from batch

    def to_arrow(self, select: str) -> "pyarrow.Table":
        optional_import("pyarrow", "Reading a result as a data frame")
        return self._session.call(lambda: self._spark.sql(select).toArrow(), LARGE)

    def columns(self, select: str) -> list[Column]:
        schema = self._session.call(lambda: self._spark.sql(select).schema, LARGE)
        return [
            Column(column.name, column.dataType.simpleString().upper(), _kind(column.dataType))
            for column in schema
        ]

    def check_select(self, select: str) -> None:
        # Spark runs a command as soon as it is handed one. Here its grammar takes only a query.
        try:
            self._session.rows(f"DESCRIBE QUERY {select}")
        except SparkError as error:
            # Only the form is checked. Names are looked up when the text is used.
            if error.condition == "PARSE_SYNTAX_ERROR":
                raise UsageError(
                    f"--query must be one SELECT, and --where one condition. {error}"
                ) from None

    def reads(self, select: str) -> Reads:
        return reads_of(self._session, select)

    def reads_as(self, text: str, type: str) -> bool:
        try:
            # With ANSI mode off, text that does not fit gives NULL rather than an error.
            same = f"SELECT CAST({quote(text)} AS {type}) = {quote(text)}"
            return bool(self._session.rows(same)[0][0])
        except SparkError:
            return False

    def _declare(self, keyword: str, stem: str, select: str) -> Name:
        name = self._scratch.new_name(stem)
        self._keywords[name.last] = keyword.split()[-1]
        self.script.append(f"CREATE {keyword} {quote(name)} AS\n{select}")
        return name

    def create_scratch(self, stem: str, select: str, hints: Hints = NO_HINTS) -> tuple[Name, int]:
        name = self._declare("TABLE", stem, select)
        return name, self._scratch.add(name, select)

    def create_scratch_view(self, stem: str, select: str) -> Name:
        name = self._declare("TEMPORARY VIEW", stem, select)
        self._scratch.define_view(name, select)
        return name

    def view_of(self, frame: object) -> Name:
        if not isinstance(frame, DataFrame):
            return super().view_of(frame)
        if frame.sparkSession is not self._spark:
            raise UsageError("The DataFrame belongs to another SparkSession. Leave out db.")
        if frame.isStreaming:
            raise UsageError("A streaming DataFrame has no end. Store it, and mine the table.")
        name = self._scratch.new_name("frame")
        self.script.append(
            f"-- First make your DataFrame the temporary view {quote(name)}.\nSELECT 1"
        )
        self._session.call(lambda: self._scratch.show(name, frame))
        return name

    def append(self, scratch: Name, select: str, hints: Hints = NO_HINTS) -> int:
        self.script.append(f"INSERT INTO {quote(scratch)}\n{select}")
        return self._scratch.add(scratch, select)

    def drop_scratch(self, scratch: Name) -> None:
        if keyword := self._keywords.pop(scratch.last, None):
            self.script.append(f"DROP {keyword} {quote(scratch)}")
        self._scratch.drop(scratch)

    def relations(self, schema: Name | None, *, macros: bool = False) -> list[Relation]:
        return self._catalog.relations(schema)

    def find_source(self, name: Name) -> Relation | None:
        return self._catalog.find(name)

    def source_names(self) -> list[str]:
        return self._catalog.names()

    def place_result(self, name: Name) -> Name:
        placed = self._catalog.place(name)
        if self._write and placed not in self._claims:
            self._claims[placed] = Claim(self._session, placed)
            self._claims[placed].acquire()
        return placed

    def publish(self, old: Sequence[Relation], new: Sequence[Definition]) -> None:
        # A replay may find this run's result in the way, where the run found none.
        in_the_way = {each.name: each for each in [*(made.relation for made in new), *old]}
        self.script += map(drop_statement, in_the_way.values())
        self.script += (create_statement(made.relation, made.select) for made in new)
        publish(self._session, self._scratch, self._claims.values(), old, new)

    def tune(self) -> None:
        """Each statement gets its own settings."""
        self._scratch.keeps_order = False

    def keep_order(self) -> None:
        self._scratch.keeps_order = True

    def snapshot(self) -> AbstractContextManager[None]:
        return nullcontext()


def _kind(type_: types.DataType) -> ColumnKind:
    return next((kind for kind, classes in _KINDS.items() if isinstance(type_, classes)), "other")
