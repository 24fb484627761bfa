"""JSON Lines, or a JSON array. As in any text file, every value is read as text."""

import re
from pathlib import Path

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Column
from sqlapriori.sources import columns as names
from sqlapriori.sources.columns import is_called, matching
from sqlapriori.sources.files import copies
from sqlapriori.sources.files.scan import Scan
from sqlapriori.sources.formulas import names_in
from sqlapriori.sources.plan import stated_layout
from sqlapriori.sources.reader import Reader, literal

_SAMPLED_ROWS, _ALL_ROWS = 2048, -1
# What DuckDB calls the one column of a file whose rows are not objects.
_BARE = "json"


def json_scan(reader: Reader, path: Path) -> Scan | None:
    """How to read a file, or None if it is empty."""
    with copies.opened(reader, path) as stream:
        start = stream.read(1 << 16)
    # A byte order mark, a comment or a code fence, none of which DuckDB passes over.
    if foreign := re.match(rb"(\xef\xbb\xbf|\s*(//|```).*)+", start):
        path, start = copies.recoded(reader, path, without=("//", "```")), start[foreign.end() :]
    if start.strip() in (b"", b"[]"):
        return None
    if re.match(rb"\s*\[\s*[^\s\[{]", start):
        # Each line is a bare list of items, which DuckDB would take for the whole file's array.
        bare = [(Name(_BARE), Name("items"), True)]
        return Scan(
            "json",
            path,
            {"columns": bare, "roles": [], "records": "false", "format": "unstructured"},
        )
    columns = _columns(reader, path, _SAMPLED_ROWS)
    if not _suffice(columns, reader.options):
        columns = _columns(reader, path, _ALL_ROWS)
    records = [column.name for column in columns] != [_BARE]
    lists = [column for column in columns if column.kind == "list"]
    of_items = [column for column in lists if not column.type.startswith("STRUCT")]
    for column in (column for column in lists if column not in of_items):
        chosen = reader.options.item
        if matching(chosen, column.name) if chosen else is_called(column.name, names.LIST_NAMES):
            raise SqlAprioriError(
                f"In {reader.label(path)}, {column.name} holds records, not items. Pick their "
                "field with --query and DuckDB's read_json."
            )
    described = [
        (Name(column.name), Name(column.name if records else "items"), column in of_items)
        for column in columns
    ]
    roles = [names.role(column.name, reader.options) for column in columns]
    values = {
        "columns": described,
        "roles": roles,
        "records": str(records).lower(),
        "format": "auto",
    }
    return Scan("json", path, values)


def _columns(reader: Reader, path: Path, sample: int) -> list[Column]:
    select = reader.work.render("sources/files/json_keys", path=literal(path), sample=sample)
    return reader.work.engine.columns(select)


def _suffice(columns: list[Column], options: Options) -> bool:
    """Whether a key that first occurs after the sample could not matter."""
    known = [column.name for column in columns if column.type != "JSON"]
    if len(known) < len(columns) or not all(matching(known, name) for name in names_in(options)):
        return False
    if options.item:
        return True
    return stated_layout(options) not in ("onehot", "categorical") and any(
        column.kind == "list" or is_called(column.name, names.ITEM_NAMES) for column in columns
    )
