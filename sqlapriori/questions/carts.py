"""Read other baskets than the run's, and put their lines in the run's terms."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlapriori import sources
from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import Options
from sqlapriori.core.progress import Progress
from sqlapriori.core.templates import Name
from sqlapriori.engines import database_of, temporary_database
from sqlapriori.engines.base import Column
from sqlapriori.questions.methods import LARGEST_SLICE
from sqlapriori.questions.source import ELSEWHERE, OTHER_RANGES
from sqlapriori.sources.frames import is_frame
from sqlapriori.sources.lookups import sent
from sqlapriori.sources.naming import for_other_baskets
from sqlapriori.store.layout import Stored
from sqlapriori.workspace import Table, Workspace
from sqlapriori.workspace.items import item_column
from sqlapriori.workspace.lines import Lines
from sqlapriori.workspace.slices import KeySlice, sliced

READING_OPTIONS = ("table", "where", "transaction", "item", "layout", "item_separator")
_BYTES_PER_LINE = 100
_NUMBERS = {"integer", "fraction"}


def read(
    work: Workspace,
    mined: Options,
    data: object,
    given: Mapping[str, object],
    progress: Progress,
    *,
    weighted: bool = False,
) -> sources.Source:
    """`data`, or the table in `given`, read through the run's column names where it has them."""
    columns = {str(name).casefold() for name in _columns(work, data, given)}
    options = Options.parse({**given, "by": mined.by})
    options, columns = for_other_baskets(mined, options, columns, work.engine.dialect.name)
    options = _options(mined, columns, options)
    if weighted and mined.weight and mined.weight.casefold() in columns:
        options = replace(options, weight=mined.weight)
    if data is None or work.engine.has.files or database_of(data):
        return sources.read(work, data, options, progress, again=True)
    with temporary_database(None).connect(write=True) as local:
        beside = Workspace(local)
        source = sources.read(beside, data, options, progress, again=True)
        copy = sent(beside, source.lines.relation, work)
        return replace(source, lines=replace(source.lines, relation=copy))


def grouped(work: Workspace, lines: Lines, stored: Stored) -> Lines:
    """The lines of a basket, with `group_id`: NULL where the run had no such group."""
    as_text = lines.grouped and not _comparable(
        *(_segment(work, relation) for relation in (lines.relation, stored.groups))
    )
    values = {"lines": lines, "groups": stored.groups, "as_text": as_text}
    return replace(lines, relation=work.view("lines", "questions/batch/grouped", **values))


def dictionary(work: Workspace, lines: Lines, codes: Table, stored: Stored) -> Table:
    """Rows of (group_id, a line's item, a code that it stands for)."""
    column, readings = item_column(work, codes), None
    # Rules mined from a file have text items, and still serve a table that holds numbers.
    if not _comparable(item_column(work, lines.relation), column):
        readings = work.table("readings", "questions/batch/readings", lines=lines, column=column)
    values = {"codes": codes, "stored": stored, "readings": readings}
    return work.table("dictionary", "questions/batch/dictionary", **values)


def slices(
    work: Workspace, lines: Lines, columns: Sequence[str] = ()
) -> Iterator[tuple[Lines, KeySlice]]:
    """Grouped lines, cut into slices of whole baskets that fit in memory."""
    (rows,) = work.row("questions/batch/line_count", lines=lines)
    count = work.slices(rows * _BYTES_PER_LINE, LARGEST_SLICE)
    return sliced(work, lines, rows, count, ["item", "group_id", *columns])


def _columns(work: Workspace, data: Any, given: Mapping[str, object]) -> Sequence[object]:
    if data is None:
        try:
            table = work.engine.source(str(given["table"])).name
        except SqlAprioriError as error:
            raise SqlAprioriError(f"{error} {ELSEWHERE}") from error
        return [column.name for column in work.columns(table)]
    if hasattr(type(data), "collect_schema"):
        return list(data.collect_schema())
    if type(data).__module__.startswith("pyarrow") and is_frame(data):
        return list(data.schema.names)
    return list(getattr(data, "columns", ()))


def _options(mined: Options, known: set[str], options: Options) -> Options:
    def present(names: tuple[str, ...]) -> tuple[str, ...]:
        return names if {name.casefold() for name in names} <= known else ()

    if mined.bins and (options.table, options.where) != (mined.table or "", mined.where):
        raise SqlAprioriError(OTHER_RANGES)
    options = replace(options, transaction=options.transaction or present(mined.transaction))
    if not options.item and present(mined.item):
        return replace(
            options,
            item=mined.item,
            layout=options.layout or mined.layout,
            item_separator=options.item_separator or mined.item_separator,
            bins=mined.bins,
        )
    return options


def _segment(work: Workspace, relation: Name) -> Column:
    return next(column for column in work.columns(relation) if column.name == "segment")


def _comparable(one: Column, other: Column) -> bool:
    return one.type == other.type or {one.kind, other.kind} <= _NUMBERS
