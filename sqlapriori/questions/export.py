"""Write rows as CSV, JSON, Parquet or xlsx."""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any

from sqlapriori.core.errors import SqlAprioriError, UsageError, optional_import
from sqlapriori.core.templates import DUCKDB, Name, Sql
from sqlapriori.engines.base import Engine
from sqlapriori.engines.extract import locally

FORMATS = ("csv", "json", "jsonl", "parquet", "xlsx")
EXCEL_ROWS = 1_048_576
EXCEL_CHARACTERS = 32_767
_EXCEL_DIGITS = 15
FORMULA = r"^[=+\-@\t\r]"


def format_of(path: Path, given: str | None = None) -> str:
    """The format that a file's suffix names, or else the one given."""
    named = path.suffix.lower().removeprefix(".").replace("ndjson", "jsonl")
    if given is not None and given not in FORMATS:
        raise UsageError(f"A file's format is one of {', '.join(FORMATS)}; not {given!r}.")
    if named in FORMATS and given not in (None, named):
        raise UsageError(f"{path} is not the name for a {given} file. Leave out --format.")
    if named not in FORMATS and not given:
        suffixes = ", ".join(f".{name}" for name in FORMATS)
        raise UsageError(f"Which format is {path}? End its name in one of {suffixes}.")
    return given or named


def check_worksheet(count_rows: Callable[[], int]) -> None:
    """Refuse, before any row is read, what cannot become a worksheet."""
    optional_import("xlsxwriter", "Writing xlsx", "excel")
    if (rows := count_rows()) >= EXCEL_ROWS:
        raise SqlAprioriError(
            f"A worksheet holds {EXCEL_ROWS - 1:,} rows, and these are {rows:,}. "
            "Give --limit or a filter, or write .csv or .parquet."
        )


def write(engine: Engine, select: str, path: Path, format: str) -> int:
    """Gives the number of rows written."""
    with locally(engine, select) as (local, rows):
        if format == "parquet":
            return local.files.write(local.files.columnar(rows), path, "FORMAT parquet")
        columns = {Name(column.name): column for column in local.columns(rows)}
        values: dict[str, object] = {"rows": Sql(rows), "columns": columns}
        if format == "csv":
            headings = [Name(re.sub(FORMULA, r"'\g<0>", name.last)) for name in columns]
            values |= {"headings": headings, "formula": FORMULA}
            cells = DUCKDB.render("questions/export/cells", values)
            return local.files.write(cells, path, "FORMAT csv, HEADER")
        if format == "xlsx":
            values |= {"headings": list(columns), "formula": None}
            return _write_worksheet(local, DUCKDB.render("questions/export/cells", values), path)
        objects = DUCKDB.render("questions/export/json", values)
        return local.files.write(objects, path, f"FORMAT json, ARRAY {format == 'json'}")


def _write_worksheet(engine: Engine, cells: str, path: Path) -> int:
    columns = engine.columns(cells)
    texts = [Name(column.name) for column in columns if column.kind == "text"]
    lengths = engine.rows(
        DUCKDB.render("questions/export/longest", {"rows": Sql(cells), "texts": texts})
    )
    if (longest := max(map(max, lengths), default=0)) > EXCEL_CHARACTERS:
        raise SqlAprioriError(
            f"A worksheet's cell holds {EXCEL_CHARACTERS:,} characters, and one of these has "
            f"{longest:,}. Write .csv or .parquet."
        )
    xlsxwriter = optional_import("xlsxwriter", "Writing xlsx", "excel")
    # At Excel's row limit, the sheet's XML comes near the 4 GB of a plain zip file.
    settings = {"constant_memory": True, "tmpdir": str(path.parent), "use_zip64": True}
    row = 0
    try:
        with xlsxwriter.Workbook(str(path), settings) as book:
            sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
            sheet.set_row(0, None, bold)
            sheet.freeze_panes(1, 0)
            for index, column in enumerate(columns):
                sheet.set_column(index, index, 36 if column.kind == "text" else 14)
                _write_cell(sheet, 0, index, column.name)
            for row, values in enumerate(engine.stream(cells), 1):
                for index, value in enumerate(values):
                    _write_cell(sheet, row, index, value)
            sheet.autofilter(0, 0, row, len(columns) - 1)
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None
    return row


def _write_cell(sheet: Any, row: int, column: int, value: object) -> None:
    match value:
        case None:
            pass
        case bool():
            sheet.write_boolean(row, column, value)
        case float() if math.isfinite(value):
            sheet.write_number(row, column, value)
        case int() | Decimal() if len(Decimal(value).as_tuple().digits) <= _EXCEL_DIGITS:
            sheet.write_number(row, column, value)
        case str() if value.startswith("<r>") and value.endswith("</r>"):
            # XlsxWriter would take this for markup of its own, and write it unescaped.
            sheet.write_rich_string(row, column, value[0], value[1], value[2:])
        case _:
            sheet.write_string(row, column, str(value))
