"""A table, file or frame beside the source: a --join, or a --taxonomy."""

import glob
import re
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.kinds import Frame
from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name, Sql
from sqlapriori.engines import database_of, temporary_database
from sqlapriori.engines.base import Column, Engine, Relation
from sqlapriori.sources import paths
from sqlapriori.sources.files import file_origin
from sqlapriori.sources.frames import frame_origin, is_frame
from sqlapriori.sources.origin import Origin
from sqlapriori.sources.reader import Reader
from sqlapriori.sources.readings import Shape
from sqlapriori.sources.reads import Watch
from sqlapriori.sources.tables import frame_in_engine
from sqlapriori.workspace import Workspace

_ROWS_PER_STATEMENT = 10_000
_SHEET = re.compile(r"(.+\.(?:xls[xmb]?|ods))#(.+)", re.IGNORECASE)


@dataclass(eq=False)
class Input:
    """The source or a lookup, where it can be read: for a server, a file is read beside it."""

    work: Workspace
    origin: Origin
    # What qualifies its columns, as in products.name.
    name: str
    # How to find it again from any working folder.
    recorded: str = ""
    # Of the text columns that have been surveyed.
    shapes: dict[str, list[Shape]] = field(default_factory=dict)
    # Columns that only repeat, under the same name, what they were joined to.
    keys: set[Column] = field(default_factory=set)

    @property
    def title(self) -> str:
        return self.name if isinstance(self.recorded, Frame) else Path(self.recorded).name


@dataclass
class Opener:
    """What it opens stays readable until the stack is closed."""

    work: Workspace
    options: Options
    watch: Watch
    stack: ExitStack

    def open(self, given: str, option: str) -> Input:
        work = self.work
        if isinstance(given, Frame):
            return self._frame(given, option)
        if Frame.NAME.fullmatch(given):
            raise SqlAprioriError(
                f"{option} was a data frame, which only the Result that mine() returned knows. "
                "To come back to it later, join a table or a file."
            )
        if table := _table(work.engine, given):
            self.watch.relation(table)
            origin = Origin(table.name, tuple(work.columns(table.name)), f"{table.kind} {given}")
            return Input(work, origin, table.name.last, given)
        in_book = None if Path(given).is_file() else _SHEET.fullmatch(given)
        pattern, sheet = in_book.groups() if in_book else (given, None)
        first, *others = paths.expand([pattern])
        self.watch.files([pattern])
        encoding = self.options.encoding if paths.format_of(first) == "text" else None
        header = paths.format_of(first) in ("text", "excel") or None
        reader = self._reader(encoding=encoding, sheet=sheet, header=header)
        recorded = self.watch.reads.files[-1] if others or glob.has_magic(pattern) else str(first)
        try:
            origin = file_origin(reader, [pattern])
        except SqlAprioriError as error:
            # The advice on baskets is for a source.
            cause = re.sub(r" If its only line is a basket.*", "", str(error))
            raise type(error)(f"{option}: {cause}") from error
        name = sheet or paths.prefix_of([pattern])
        return Input(reader.work, origin, name, f"{recorded}#{sheet}" if sheet else recorded)

    def _frame(self, given: Frame, option: str) -> Input:
        frame: Any = given.data
        if database_of(frame):
            return Input(
                self.work, frame_in_engine(self.work, frame, self.watch), given.name, given
            )
        if not is_frame(frame):
            raise SqlAprioriError(
                f"{option} takes a table, a file or a data frame, not a {type(frame).__name__}."
            )
        # A pandas lookup often has its key as the index.
        levels = getattr(getattr(frame, "index", None), "names", ())
        if keys := [level for level in levels if level and level not in frame.columns]:
            frame = frame.reset_index(keys)
        reader = self._reader()
        return Input(reader.work, frame_origin(reader, frame), given.name, given)

    def _reader(self, **how: Any) -> Reader:
        work, temp_dir = self.work, self.options.temp_dir
        if not work.engine.has.files:
            local = temporary_database(temp_dir).connect(write=True)
            work = Workspace(self.stack.enter_context(local))
        options = Options(layout="long", temp_dir=temp_dir, **how)
        return self.stack.enter_context(Reader(work, options))


def _table(engine: Engine, given: str) -> Relation | None:
    """The table of that name. None if it is a file's, and an error if it looks like neither."""
    if table := engine.find_source(Name(given)):
        return table
    path = Path(given.rpartition("#")[0] or given)
    if "/" not in given and paths.suffix(path) not in paths.DATA_SUFFIXES and not path.is_file():
        return engine.source(given)
    return engine.find_source(Name(*given.split("."))) if given.count(".") == 1 else None


def copied(lookup: Input, columns: Mapping[Name, Sql | Name], work: Workspace) -> Name:
    """A scratch table of these values of a lookup's rows, where the run works."""
    table = lookup.work.table("lookup", "sources/lookup", origin=lookup.origin, columns=columns)
    return table if lookup.work is work else sent(lookup.work, table, work)


def sent(source: Workspace, table: Name, work: Workspace) -> Name:
    """Copy a table to another engine, as constants: translating them would be slow."""
    quote = work.engine.dialect.quote
    types = {Name(column.name): _portable(column) for column in source.columns(table)}
    typed = work.render("sources/sent", types=types)
    rows = source.engine.stream(source.render("sources/duckdb/as_text", table=table))
    copy, names = None, quote(list(types))
    # A row of NULLs makes the table even if there is no other. With no key, it matches nothing.
    batch = [(None,) * len(types), *islice(rows, _ROWS_PER_STATEMENT)]
    while batch:
        values = ",\n".join(f"({quote(row)})" for row in batch)
        select = f"{typed} FROM (VALUES\n{values}\n) AS sent ({names})"
        if copy:
            work.engine.append(copy, select)
        else:
            copy, _ = work.engine.create_scratch("lookup", select)
        batch = list(islice(rows, _ROWS_PER_STATEMENT))
    assert copy
    return copy


def _portable(column: Column) -> Sql:
    if column.type in ("HUGEINT", "UHUGEINT", "UBIGINT"):
        return Sql("DECIMAL(38, 0)")
    if column.type.startswith(("DECIMAL(", "DATE", "TIMESTAMP")) and column.kind != "list":
        return Sql(re.sub("_.*", "", column.type))
    types = {"integer": "BIGINT", "fraction": "DOUBLE", "boolean": "BOOLEAN"}
    return Sql(types.get(column.kind, "TEXT"))
