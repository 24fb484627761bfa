"""Files of one format, read by DuckDB as one table."""

import os
import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from sqlapriori.core.errors import EngineError, SqlAprioriError, UsageError
from sqlapriori.core.templates import Name
from sqlapriori.sources import paths
from sqlapriori.sources.files import copies
from sqlapriori.sources.files.arff import arff_scan
from sqlapriori.sources.files.excel import sheet_as_csv
from sqlapriori.sources.files.json_files import json_scan
from sqlapriori.sources.files.scan import Scan
from sqlapriori.sources.files.text import text_scan
from sqlapriori.sources.origin import FILENAME, Origin, users_columns
from sqlapriori.sources.reader import Reader, literal

# Each format: what to call it, the options that apply, and how its files start under any name.
_FORMATS: dict[paths.Format, tuple[str, tuple[str, ...], bytes]] = {
    "text": ("a text file", ("encoding", "delimiter", "header"), b"(?!)"),
    "excel": ("a spreadsheet", ("header", "sheet"), rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
    "json": ("JSON", ("encoding",), rb'[\s[]*\{\s*"[^"]*"\s*:'),
    "parquet": ("Parquet", (), b"PAR1\x15"),
    "arff": ("ARFF", ("encoding",), rb"(?i)(\s*%.*\n)*\s*@relation\s"),
}


def file_origin(reader: Reader, patterns: Sequence[str]) -> Origin:
    from_stdin = paths.STANDARD_INPUT in patterns
    if from_stdin and len(patterns) > 1:
        raise UsageError("Standard input cannot be read together with files.")
    given = [] if from_stdin else paths.expand(patterns)
    files = [path if path.is_file() else copies.spooled(reader, path) for path in given]
    files = files or [copies.spooled(reader, None)]
    # As much of each path as tells the files apart.
    shared = os.path.commonpath([path.parent for path in given or files])
    labels = [str(path.relative_to(shared)) for path in given] or [reader.label(files[0])]
    formats = {_format(reader, path): label for path, label in zip(files, labels, strict=True)}
    if len(formats) > 1:
        both = " and ".join(formats.values())
        raise UsageError(f"{both} are in different formats. Give files of one format.")
    (format_,) = formats
    reader.allow_only(_FORMATS[format_][0], *_FORMATS[format_][1])
    reader.notes, reader.inferred = [], []
    scans = _scans(reader, dict(zip(files, labels, strict=True)), format_)
    relation, missing = _together(reader, scans, several=len(files) > 1)
    columns = users_columns(reader.work.columns(relation))
    layout = next(iter(scans.values())).layout
    naming = [literal(scan.path) for scan in scans.values() if scan.names_items]
    named = reader.work.table("labels", "sources/files/labels", paths=naming) if naming else None
    spelled = {column.name.casefold(): column.name for column in columns}
    several = f"{len(labels):,} files, {labels[0]} to {labels[-1]}"
    return Origin(
        relation,
        tuple(sorted(columns, key=lambda column: bool(layout) and column.kind == "list")),
        "standard input" if from_stdin else several if labels[1:] else f"file {labels[0]}",
        ordered=True,
        untyped=format_ != "parquet",
        has_blanks=format_ in ("text", "excel", "json"),
        several_files=len(files) > 1,
        listed_as=layout,
        usual_layout="categorical" if format_ == "arff" else None,
        inferred=tuple(dict.fromkeys(reader.inferred))[:2],
        labels=named,
        missing={spelled[name]: missing[name] for name in spelled.keys() & missing},
        notes=tuple(reader.notes),
        # What came through a pipe cannot be read again.
        files=tuple(map(str, given)) if files == given else (),
    )


def _format(reader: Reader, path: Path) -> paths.Format:
    with copies.opened(reader, path) as stream:
        start = stream.read(1 << 16).removeprefix("\ufeff".encode())
    if not path.suffix and re.match(rb'\[\s*["\d[]', start):
        return "json"
    signed = (format_ for format_, (*_, sign) in _FORMATS.items() if re.match(sign, start))
    return next(signed, paths.format_of(path))


def _scans(reader: Reader, files: dict[Path, str], format_: paths.Format) -> dict[str, Scan]:
    """The files that have rows, by their labels."""
    scans: dict[str, Scan] = {}
    for path, label in files.items():
        scan = _scan(reader, path, format_, next(iter(scans.values()), None))
        if scan and scan.has_rows:
            scans[label] = scan
        elif len(files) == 1:
            way = " If its only line is a basket, add --layout baskets --no-header."
            headed = f"has a header and no rows.{'' if format_ == 'arff' else way}"
            raise SqlAprioriError(f"{label} {headed if scan else 'is empty.'}")
    if not scans:
        raise SqlAprioriError(f"None of the {len(files):,} files has any rows.")
    if empty := [label for label in files.values() if label not in scans]:
        reader.notes.append(f"Files with no rows: {len(empty):,}, such as {empty[0]}.")
    return scans


def _scan(reader: Reader, path: Path, format_: paths.Format, like: Scan | None) -> Scan | None:
    if not path.stat().st_size:
        return None
    if format_ == "parquet":
        select = reader.work.render("sources/files/parquet", paths=[literal(path)])
        try:
            return Scan("parquet", path, {"columns": reader.work.engine.columns(select)})
        except EngineError as error:
            raise SqlAprioriError(f"Cannot read {path.name} as Parquet. {error}") from error
    if format_ == "excel":
        return text_scan(reader, sheet_as_csv(reader, path), ",", like)
    path = copies.readable(reader, path)
    if format_ == "text":
        return text_scan(reader, path, reader.options.delimiter, like)
    return json_scan(reader, path) if format_ == "json" else arff_scan(reader, path)


def _together(reader: Reader, scans: dict[str, Scan], several: bool) -> tuple[Name, dict[str, str]]:
    """All the rows, and for each column that some file lacks, such a file."""
    work, parts, names = reader.work, [], {}
    for scan, alike in groupby(scans, key=scans.__getitem__):
        labels = list(alike)
        files = [literal(scans[label].path) for label in labels]
        part = work.view("file", f"sources/files/{scan.template}", paths=files, **scan.values)
        parts.append((part, labels))
        names[labels[0]] = {column.name.casefold() for column in work.columns(part)}
    known = set[str]().union(*names.values())
    filename = Name(FILENAME) if several and FILENAME not in known else None
    missing = {name: label for label in names for name in known - names[label]}
    return work.view("files", "sources/files/together", parts=parts, filename=filename), missing
