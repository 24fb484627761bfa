"""Add each item's ancestors to its baskets (Srikant and Agrawal, 1995)."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.engines import temporary_database
from sqlapriori.sources import paths
from sqlapriori.sources.files import file_origin
from sqlapriori.sources.reader import Reader
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines

_ROWS_PER_STATEMENT = 10_000


def find_taxonomy(work: Workspace, options: Options) -> tuple[Name, Options]:
    """The table of that name, or else the file, whose absolute path the options then hold."""
    engine, given = work.engine, options.taxonomy or ""
    if table := engine.find_source(Name(given)):
        return table.name, options
    looks_like_file = "/" in given or paths.suffix(Path(given)) in paths.DATA_SUFFIXES
    if not looks_like_file and not Path(given).is_file():
        return engine.source(given).name, options
    if given.count(".") == 1 and (table := engine.find_source(Name(*given.split(".")))):
        return table.name, options
    path, *others = paths.expand([given])
    if others:
        raise SqlAprioriError(f"--taxonomy takes one file, but {given} matches several.")
    options = replace(options, taxonomy=str(path))
    if engine.has.files:
        return _staged(work, path, options), options
    with temporary_database(options.temp_dir).connect(write=True) as local:
        beside = Workspace(local)
        return _sent(beside, _staged(beside, path, options), work), options


def _staged(work: Workspace, path: Path, options: Options) -> Name:
    encoding = options.encoding if paths.format_of(path) == "text" else None
    own = Options(layout="long", header=True, encoding=encoding, temp_dir=options.temp_dir)
    with Reader(work, own) as reader:
        origin = file_origin(reader, [str(path)])
        columns = [Name(column.name) for column in origin.columns]
        return work.table("taxonomy", "sources/duckdb/as_text", origin=origin, columns=columns)


def _sent(source: Workspace, table: Name, work: Workspace) -> Name:
    """Copy a table of text to another engine, as constants: translating them would be slow."""
    quote = work.engine.dialect.quote
    columns = quote([Name(column.name) for column in source.columns(table)])
    rows = source.engine.stream(source.render("store/copy", table=table))
    sent = None
    while batch := list(islice(rows, _ROWS_PER_STATEMENT)):
        values = ",\n".join(f"({quote(row)})" for row in batch)
        select = f"SELECT * FROM (VALUES\n{values}\n) AS taxonomy ({columns})"
        if sent:
            work.engine.append(sent, select)
        else:
            sent, _ = work.engine.create_scratch("taxonomy", select)
    if not sent:
        raise SqlAprioriError("--taxonomy has no rows.")
    return sent


def with_ancestors(work: Workspace, lines: Lines, taxonomy: Name) -> tuple[Lines, int]:
    """The lines with their ancestors, and how many items have none."""
    item, *levels = (Name(column.name) for column in work.columns(taxonomy))
    if not levels:
        raise SqlAprioriError("--taxonomy needs two or more columns: the item, then its ancestors.")
    shape = {"taxonomy": taxonomy, "item": item, "levels": levels}
    ancestors = work.table("ancestors", "sources/ancestors", **shape)
    items, unknown = work.row(
        "sources/taxonomy_coverage", lines=lines.relation, ancestors=ancestors
    )
    if items and unknown == items:
        raise SqlAprioriError(
            f"The first column of --taxonomy, {item}, holds none of the data's items. "
            "It must hold the same values as --item."
        )
    return replace(
        lines,
        relation=work.view("generalized", "sources/generalized", lines=lines, ancestors=ancestors),
        described=lines.described
        and work.table(
            "described", "sources/described_ancestors", lines=lines, ancestors=ancestors
        ),
        related=work.table("related", "sources/related", ancestors=ancestors, **shape),
    ), unknown
