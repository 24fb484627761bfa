"""Files of one format, read by DuckDB as one table."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from sqlapriori.core.errors import EngineError, SqlAprioriError, UsageError
from sqlapriori.core.templates import Name
from sqlapriori.sources import copies, paths
from sqlapriori.sources.delimited import text_scan
from sqlapriori.sources.excel import sheet_as_csv
from sqlapriori.sources.json_files import json_scan
from sqlapriori.sources.origin import FILENAME, Origin, users_columns
from sqlapriori.sources.reader import Reader, literal
from sqlapriori.sources.scan import Scan

_FORMATS: dict[paths.Format, tuple[str, tuple[str, ...]]] = {
    "text": ("a text file", ("encoding", "delimiter", "header")),
    "excel": ("a spreadsheet", ("header", "sheet")),
    "json": ("JSON", ("encoding",)),
    "parquet": ("Parquet", ()),
}


@dataclass(frozen=True)
class _Part:
    """Files in a row that are read alike."""

    relation: Name
    # Its columns' names, in lower case.
    names: set[str]
    first: int
    labels: list[str]


def file_origin(reader: Reader, patterns: Sequence[str]) -> Origin:
    from_stdin = paths.STANDARD_INPUT in patterns
    if from_stdin and len(patterns) > 1:
        raise UsageError("Standard input cannot be read together with files.")
    given = [] if from_stdin else paths.expand(patterns)
    files = [path if path.is_file() else copies.spooled(reader, path) for path in given]
    files = files or [copies.spooled(reader, None)]
    format_ = paths.format_of(files[0])
    if other := next((path for path in files if paths.format_of(path) != format_), None):
        raise UsageError(
            f"{reader.label(files[0])} and {reader.label(other)} are in different formats. "
            "Give files of one format."
        )
    kind, allowed = _FORMATS[format_]
    reader.allow_only(kind, *allowed)

    notes: list[str] = []
    labels = _labels(given) or [reader.label(files[0])]
    scans = _scans(reader, dict(zip(files, labels, strict=True)), format_, notes)
    parts = _parts(reader, scans)
    names = {name for part in parts for name in part.names}
    several = len(files) > 1
    filename = Name(FILENAME) if several and FILENAME not in names else None
    relation = reader.work.view("files", "sources/duckdb/files", parts=parts, filename=filename)
    columns = users_columns(reader.work.columns(relation))
    listed = scans[0][0].listed
    spelled = {column.name.casefold(): column.name for column in columns}
    missing = {spelled[name]: part.labels[0] for part in parts for name in names - part.names}
    return Origin(
        relation,
        tuple(sorted(columns, key=lambda column: listed and column.kind == "list")),
        "standard input" if from_stdin else _description(labels),
        ordered=True,
        untyped=format_ != "parquet",
        has_blanks=format_ in ("text", "excel"),
        several_files=several,
        listed_as="baskets" if listed else None,
        missing=missing,
        notes=tuple(notes),
        # What came through a pipe cannot be read again.
        files=tuple(map(str, given)) if files == given else (),
    )


def _labels(files: list[Path]) -> list[str]:
    """As much of each path as tells the files apart."""
    shared = os.path.commonpath([path.parent for path in files]) if files else ""
    return [str(path.relative_to(shared)) for path in files]


def _description(labels: list[str]) -> str:
    if len(labels) == 1:
        return f"file {labels[0]}"
    return f"{len(labels):,} files, {labels[0]} to {labels[-1]}"


def _scans(
    reader: Reader, files: dict[Path, str], format_: paths.Format, notes: list[str]
) -> list[tuple[Scan, str]]:
    scans: list[tuple[Scan, str]] = []
    empty = []
    for path, label in files.items():
        scan = _scan(reader, path, format_, scans[0][0] if scans else None, notes)
        if scan and scan.has_rows:
            scans.append((scan, label))
        elif len(files) == 1:
            raise SqlAprioriError(
                f"{label} has a header and no rows. If its only line is a basket, add "
                "--layout baskets --no-header."
                if scan
                else f"{label} is empty."
            )
        else:
            empty.append(label)
    if not scans:
        raise SqlAprioriError(f"None of the {len(files):,} files has any rows.")
    if empty:
        notes.append(f"Files with no rows: {len(empty):,}, such as {empty[0]}.")
    return scans


def _scan(
    reader: Reader, path: Path, format_: paths.Format, like: Scan | None, notes: list[str]
) -> Scan | None:
    if not path.stat().st_size:
        return None
    if format_ == "parquet":
        select = reader.work.render("sources/duckdb/parquet", paths=[literal(path)])
        try:
            return Scan("parquet", path, {"columns": reader.work.engine.columns(select)})
        except EngineError as error:
            raise SqlAprioriError(f"Cannot read {path.name} as Parquet. {error}") from error
    if format_ == "excel":
        return text_scan(reader, sheet_as_csv(reader, path, notes), ",", like, notes)
    path = copies.readable(reader, path)
    if format_ == "json":
        return json_scan(reader, path)
    return text_scan(reader, path, reader.options.delimiter, like, notes)


def _parts(reader: Reader, scans: list[tuple[Scan, str]]) -> list[_Part]:
    parts, first = [], 0
    for scan, alike in groupby(scans, key=lambda pair: pair[0]):
        files = [(literal(one.path), label) for one, label in alike]
        relation = reader.work.view(
            "file",
            f"sources/duckdb/{scan.template}",
            paths=[path for path, _ in files],
            **scan.values,
        )
        names = {column.name.casefold() for column in users_columns(reader.work.columns(relation))}
        parts.append(_Part(relation, names, first, [label for _, label in files]))
        first += len(files)
    return parts
