"""Turn what the user has into `Lines`, inside the engine.

A reader gives an `Origin`: a relation with the user's own columns. The `Planner` settles what
those columns mean, and the layout's templates turn the rows into lines.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.options import Options
from sqlapriori.core.progress import Progress
from sqlapriori.core.templates import Name
from sqlapriori.engines import database, database_of, temporary_database
from sqlapriori.engines.base import Database, Engine
from sqlapriori.sources import paths
from sqlapriori.sources.files import file_origin
from sqlapriori.sources.first_lines import completed
from sqlapriori.sources.frames import frame_origin, is_frame
from sqlapriori.sources.iterables import iterable_origin
from sqlapriori.sources.layouts import lines_of
from sqlapriori.sources.origin import FILENAME, Origin
from sqlapriori.sources.plan import (
    check_layout_options,
    choices,
    recorded,
    stated_layout,
    transaction_options,
)
from sqlapriori.sources.planner import Planner
from sqlapriori.sources.reader import Reader
from sqlapriori.sources.tables import table_origin
from sqlapriori.sources.taxonomy import find_taxonomy, with_ancestors
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines


@dataclass(frozen=True)
class Source:
    """The lines of a run, and what to record about where they came from."""

    lines: Lines
    description: str
    # The run's options with the layout and the columns that were inferred filled in.
    options: Options
    notes: tuple[str, ...] = ()
    # The absolute paths of the files that were read, if any.
    files: tuple[str, ...] = ()


def locate(data: object, options: Options, db: object, output_db: object) -> Database:
    """The database to mine in, once it is clear that there is exactly one source."""
    if sum(source is not None for source in (data, options.table, options.query)) != 1:
        raise UsageError("Give exactly one source: --table, --query, or files.")
    check_layout_options(options, stated_layout(options))
    if data is None:
        return database(db, output_db)
    if own := database_of(data):
        return database(own if db is None else db, output_db)
    if db is None and output_db is None:
        return temporary_database(options.temp_dir)
    # With no source database to protect, the output is the only one.
    place = database(output_db, create=True) if db is None else database(db, output_db, create=True)
    if not place.has.files:
        raise UsageError(
            f"Files and data frames are mined with DuckDB, not in {place}. Leave out --db, or "
            "load the data there and give --table."
        )
    return place


def default_file_db(files: Sequence[str], into: str | None) -> str:
    """Where the command line stores the result of mining files: `<P>.duckdb`."""
    name = into.rpartition(".")[2].strip('"') if into else paths.prefix_of(files)
    return re.sub(r"[^\w -]", "_", name) + ".duckdb"


def default_prefix(engine: Engine, data: object, options: Options) -> Name:
    if options.table:
        return Name(engine.source(options.table).name.last)
    patterns = paths.patterns_in(data)
    return Name(paths.prefix_of(patterns) if patterns else paths.DEFAULT_PREFIX)


def read(work: Workspace, data: object, options: Options, progress: Progress) -> Source:
    taxonomy = None
    if options.taxonomy:
        taxonomy, options = find_taxonomy(work, options)
    with Reader(work, options) as reader:
        origin = _origin(reader, data)
        plan = Planner(work, origin, options).plan()
        if inferred := choices(plan, origin, options):
            progress.chose(inferred)
        if not plan.basket:
            work.engine.keep_order()
        lines, notes = lines_of(work, origin, plan, options)
        options = recorded(plan, origin, options)
        lines = _described(work, _surveyed(work, lines, options))
        notes = [*origin.notes, *notes, *_about_rows(work, origin, lines, options)]
    if origin.labels:
        labels = work.table("described", "sources/labelled", lines=lines, labels=origin.labels)
        lines = replace(lines, described=labels, labelled=True)
        options = replace(options, label="@ITEM")
    if taxonomy:
        lines, unknown = with_ancestors(work, lines, taxonomy)
        if unknown:
            notes.append(f"Items with no ancestor in the taxonomy: {unknown:,}.")
    return Source(lines, origin.description, options, tuple(notes), origin.files)


def _origin(reader: Reader, data: object) -> Origin:
    work = reader.work
    if patterns := paths.patterns_in(data):
        return completed(work, file_origin(reader, patterns), reader.options)
    reader.allow_only("a table or a query" if data is None else "data in Python")
    if data is None:
        return table_origin(work, reader.options)
    if database_of(data):
        view = work.engine.view_of(data)
        return Origin(view, tuple(work.columns(view)), "Spark data frame")
    return frame_origin(reader, data) if is_frame(data) else iterable_origin(reader, data)


def _surveyed(work: Workspace, lines: Lines, options: Options) -> Lines:
    without_basket, without_item, wrong_weights = work.row("sources/survey", lines=lines)
    if wrong_weights:
        raise SqlAprioriError(
            f"--weight {options.weight} must be a whole number from 0 to 10^15, but "
            f"{wrong_weights:,} rows have an empty, negative, fractional or larger one."
        )
    return replace(lines, without_basket=without_basket, without_item=without_item)


def _described(work: Workspace, lines: Lines) -> Lines:
    given = {"label": lines.labelled, "category": lines.categorized}
    if not (columns := [Name(column) for column in given if given[column]]):
        return lines
    table = work.table("described", "sources/described", lines=lines, columns=columns)
    return replace(lines, described=table)


def _about_rows(work: Workspace, origin: Origin, lines: Lines, options: Options) -> list[str]:
    notes = []
    ignored, asides, first = lines.without_basket, 0, ""
    if ignored and origin.has_blanks:
        asides, first = work.row("sources/asides", origin=origin)
    if ignored > asides:
        why = "have no basket id" if options.transaction else "are blank"
        notes.append(f"Rows ignored because they {why}: {ignored - asides:,}.")
    if asides:
        notes.append(f"Rows ignored as totals or remarks, such as {first[:60]!r}: {asides:,}.")
    if lines.without_item:
        notes.append(f"Rows with no item, whose baskets still count: {lines.without_item:,}.")
    if origin.several_files and options.transaction and FILENAME not in options.transaction:
        (shared,) = work.row("sources/shared_ids", lines=lines)
        if shared:
            keys = transaction_options([FILENAME, *options.transaction])
            notes.append(
                f"Basket ids that occur in several files, each taken as one basket: {shared:,}. "
                f"If each file numbers its own baskets, give {keys}."
            )
    return notes
