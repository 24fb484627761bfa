"""Turn what the user has into `Lines`, inside the engine.

A reader gives an `Origin`: a relation with the user's own columns. `Rows` adds lookups and
expressions, the `Planner` settles what the columns mean, and the layout's templates turn the rows
that meet --where into lines.
"""

import re
from contextlib import ExitStack
from dataclasses import dataclass, replace

from sqlapriori.core.errors import EngineError, SqlAprioriError
from sqlapriori.core.options import Options
from sqlapriori.core.progress import Progress
from sqlapriori.engines import database_of
from sqlapriori.engines.base import Reads
from sqlapriori.sources import paths
from sqlapriori.sources.files import file_origin
from sqlapriori.sources.first_lines import completed
from sqlapriori.sources.formulas import sql_in
from sqlapriori.sources.frames import frame_origin, is_frame
from sqlapriori.sources.iterables import iterable_origin
from sqlapriori.sources.layouts import lines_of
from sqlapriori.sources.lookups import Input, Opener
from sqlapriori.sources.origin import FILENAME, Origin
from sqlapriori.sources.places import default_file_db, default_prefix, locate, needs_no_database
from sqlapriori.sources.plan import choices, recorded, transaction_options
from sqlapriori.sources.planner import Planner
from sqlapriori.sources.reader import Reader
from sqlapriori.sources.reads import Watch, as_globs
from sqlapriori.sources.rows import Rows
from sqlapriori.sources.tables import frame_in_engine, table_origin
from sqlapriori.sources.taxonomy import read_taxonomy, with_ancestors
from sqlapriori.sources.trial import plainly
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines

__all__ = ["Source", "default_file_db", "default_prefix", "locate", "needs_no_database", "read"]


@dataclass(frozen=True)
class Source:
    """The lines of a run, and what to record about where they came from."""

    lines: Lines
    description: str
    # The run's options with the layout and the columns that were inferred filled in.
    options: Options
    notes: tuple[str, ...]
    # The absolute paths of the files that the lines are from, if any.
    files: tuple[str, ...]
    # What named those files. It may match more of them later.
    globs: tuple[str, ...]
    # Every table and file that was read, by whatever way.
    reads: Reads


def read(
    work: Workspace, data: object, options: Options, progress: Progress, *, again: bool = False
) -> Source:
    """Reading a run's source `again` leaves out the notes that would cost a pass."""
    try:
        with ExitStack() as stack:
            return _read(Opener(work, options, Watch(work.engine), stack), data, progress, again)
    except EngineError as error:
        on_a_value = re.match("(Conversion|Invalid Input|Out of Range) Error", str(error))
        if on_a_value and sql_in(options):
            blamed = "--where, or an expression," if options.where else "An expression"
            raise EngineError(f"{blamed} fails on a row: {plainly(error)}") from error
        raise


def _read(opener: Opener, data: object, progress: Progress, again: bool) -> Source:
    work, options = opener.work, opener.options
    taxonomy = read_taxonomy(opener, options.taxonomy) if options.taxonomy else None
    origin = _origin(opener.stack.enter_context(Reader(work, options)), data, opener.watch)
    name = default_prefix(work.engine, data, options).last if options.join else "source"
    told: set[str] = set()
    # Most files hold plain numbers throughout. Only the others are read again, after a survey.
    for guess in (not options.join, False):
        rows = Rows(Input(work, origin, name), opener, again=again, guess=guess)
        plan = Planner(work, rows.origin, rows.options).plan()
        for choice in [choices(plan, origin, rows.options), *rows.inferred]:
            if choice and choice not in told:
                progress.chose(choice)
                told.add(choice)
        options = recorded(plan, origin, rows.options)
        if not plan.basket:
            work.engine.keep_order()
        try:
            lines, notes = lines_of(work, *rows.planned(plan), options)
            break
        except EngineError as error:
            if not (rows.guessed and "sqlapriori: Column" in str(error)):
                raise
            work.engine.script.pop()
    by_key = _surveyed(work, lines, options)
    lines = rows.completed(by_key)
    # What is asked about baskets needs no items, and so no join.
    by_key = replace(lines, relation=by_key.relation)
    notes = [*origin.notes, *notes, *rows.notes]
    notes += [] if again else _about_rows(work, origin, by_key, options)
    if origin.labels:
        labels = work.table("described", "sources/labelled", lines=lines, labels=origin.labels)
        lines = replace(lines, described=labels, labelled=True)
        options = replace(options, label="@ITEM")
    if taxonomy:
        lines, about_ancestors = with_ancestors(work, lines, taxonomy)
        notes += about_ancestors
        options = replace(options, taxonomy=taxonomy.recorded, ancestor=taxonomy.levels)
    reads = opener.watch.reads
    globs = tuple(as_globs(paths.patterns_in(data) or ()) if origin.files else ())
    return Source(lines, origin.description, options, tuple(notes), origin.files, globs, reads)


def _origin(reader: Reader, data: object, watch: Watch) -> Origin:
    work = reader.work
    if patterns := paths.patterns_in(data):
        watch.files(patterns)
        return completed(work, file_origin(reader, patterns), reader.options)
    reader.allow_only("a table or a query" if data is None else "data in Python")
    if data is None:
        return table_origin(work, reader.options, watch)
    if database_of(data):
        return frame_in_engine(work, data, watch)
    return frame_origin(reader, data) if is_frame(data) else iterable_origin(reader, data)


def _surveyed(work: Workspace, lines: Lines, options: Options) -> Lines:
    without_basket, without_item, wrong_weights = work.row("sources/survey", lines=lines)
    if wrong_weights:
        raise SqlAprioriError(
            f"--weight {options.weight} must be a whole number from 0 to 10^15, but "
            f"{wrong_weights:,} rows have an empty, negative, fractional or larger one."
        )
    return replace(lines, without_basket=without_basket, without_item=without_item)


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
    if options.by and options.transaction and options.by not in options.transaction:
        (split,) = work.row("sources/split_baskets", lines=lines)
        if split:
            notes.append(
                f"Baskets that were split, because {options.by} differs between their lines: "
                f"{split:,}. Each part is a basket of its own group."
            )
    return notes
