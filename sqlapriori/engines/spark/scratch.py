"""Scratch tables: temporary views of local checkpoints, which have no lineage and no files."""

import re
from dataclasses import dataclass, field
from functools import partial, reduce

from pyspark.sql import DataFrame
from pyspark.sql.types import ArrayType

from sqlapriori.core.templates import Name
from sqlapriori.engines.spark.dialect import quote
from sqlapriori.engines.spark.session import LARGE, SMALL, Session, Settings

# Rows and list members. Up to here, one task is done before several could be scheduled.
SMALL_TABLE = 10_000
# Templates quote the name of every table, and of no common table expression.
_TABLE_READ = re.compile(r"\b(?:FROM|JOIN)\s+`([^`]*)`")


@dataclass
class _Relation:
    small: bool = False
    checkpoints: list[DataFrame] = field(default_factory=list)
    rows: int = 0
    cells: int = 0


class Scratch:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._spark = session.spark
        self._made = 0
        self.keeps_order = False
        self.relations: dict[str, _Relation] = {}

    def new_name(self, stem: str) -> Name:
        self._made += 1
        name = f"{stem}_{self._session.id}_{self._made}"
        self.relations[name] = _Relation()
        return Name(name)

    def settings_for(self, select: str) -> Settings:
        read = [self.relations.get(name) for name in _TABLE_READ.findall(select)]
        return SMALL if read and all(table and table.small for table in read) else LARGE

    def define_view(self, name: Name, select: str) -> None:
        self.relations[name.last].small = self.settings_for(select) is SMALL
        self._session.call(lambda: self.show(name, self._spark.sql(select)), LARGE)

    def show(self, name: Name, frame: DataFrame) -> None:
        _own(frame).createOrReplaceTempView(name.last)

    def add(self, name: Name, select: str) -> int:
        """Store a query's rows in a scratch table, after any that it has. Gives their number."""
        table, call = self.relations[name.last], self._session.call
        before = table.rows
        # Spreading a small table that has grown would shuffle its rows.
        if self.keeps_order or self.settings_for(select) is LARGE:
            call(lambda: self._store_large(table, self._spark.sql(select)), LARGE)
        elif not call(lambda: self._store_small(table, self._spark.sql(select)), SMALL):
            call(partial(self._spread_last, table), LARGE)
        table.small = table.cells <= SMALL_TABLE
        whole = reduce(lambda first, second: first.union(second), table.checkpoints)
        # The limit cuts nothing. It tells the planner the size, and that there is one partition.
        call(
            lambda: (
                whole.coalesce(1).limit(table.rows) if table.small else whole
            ).createOrReplaceTempView(name.last)
        )
        return table.rows - before

    def drop(self, name: Name) -> None:
        checkpoints = self.relations.pop(name.last).checkpoints

        def release() -> None:
            self._spark.catalog.dropTempView(name.last)
            while checkpoints:
                self._free(checkpoints.pop())

        self._session.call(release)

    def _store_small(self, table: _Relation, frame: DataFrame) -> bool:
        """Count the rows in the job that stores them, and tell whether they are few."""
        table.checkpoints.append(frame.localCheckpoint(eager=False))
        rows, cells = _measure(table.checkpoints[-1])
        if cells <= SMALL_TABLE:
            table.rows += rows
            table.cells += cells
        return cells <= SMALL_TABLE

    def _spread_last(self, table: _Relation) -> None:
        lump = table.checkpoints.pop()
        try:
            self._store_large(table, lump.hint("rebalance"))
        finally:
            self._free(lump)

    def _store_large(self, table: _Relation, frame: DataFrame) -> None:
        """Go through the cache, from which a checkpoint learns its true size.

        It would otherwise keep the planner's guess, which multiplies at every join. Nothing would
        be broadcast, and after a dozen passes the guess would have millions of digits.
        """
        frame = _own(frame).persist()
        try:
            rows, cells = _measure(frame)
            table.checkpoints.append(frame.select("*").localCheckpoint())
        finally:
            frame.unpersist()
        table.rows += rows
        table.cells += cells

    def _free(self, checkpoint: DataFrame) -> None:
        # Over Connect, the server frees a checkpoint some time after its last reference goes.
        if self._session.is_classic:
            rdd = checkpoint._jdf.queryExecution().logical().rdd()
            # RDD.unpersist would log a warning that the rows cannot be computed again.
            self._spark.sparkContext._jsc.sc().unpersistRDD(rdd.id(), False)


def _own(frame: DataFrame) -> DataFrame:
    """The same rows by a plan unlike the user's: Spark uncaches all equal plans at once."""
    return frame.where("TRUE")


def _measure(frame: DataFrame) -> tuple[int, int]:
    """The number of rows, and that of rows and list members together."""
    members = [
        f"coalesce(sum(array_size({quote(Name(column.name))})), 0)"
        for column in frame.schema
        if isinstance(column.dataType, ArrayType)
    ]
    (counts,) = frame.selectExpr("count(*)", *members).collect()
    return counts[0], sum(counts)
