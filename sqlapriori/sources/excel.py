"""A spreadsheet's sheet as a scratch CSV file, which is then read like any other."""

import csv
from collections.abc import Iterator
from datetime import datetime, time
from pathlib import Path
from typing import Any

from sqlapriori.core.errors import SqlAprioriError, did_you_mean, optional_import
from sqlapriori.sources.columns import matching
from sqlapriori.sources.reader import Reader


def sheet_as_csv(reader: Reader, path: Path, notes: list[str]) -> Path:
    calamine = optional_import("python_calamine", "Reading a spreadsheet", "excel")
    name, wanted = reader.label(path), reader.options.sheet
    copy = reader.scratch_file(name, ".csv")
    try:
        with calamine.CalamineWorkbook.from_path(path) as book:
            visible = calamine.SheetVisibleEnum.Visible
            names = [one.name for one in book.sheets_metadata if wanted or one.visible == visible]
            has_merges = path.suffix.lower() != ".ods"
            sheet = book.get_sheet_by_name(
                _chosen(names, wanted, name, notes), load_merged_cells=has_merges
            )
            with copy.open("w", encoding="utf-8", newline="") as target:
                rows = _rows(sheet, sheet.merged_cell_ranges if has_merges else [])
                csv.writer(target, lineterminator="\n").writerows(rows)
    except (calamine.CalamineError, OSError) as error:
        raise SqlAprioriError(f"Cannot read {name} as a spreadsheet: {error}.") from error
    return copy


def _chosen(sheets: list[str], wanted: str | None, name: str, notes: list[str]) -> str:
    if wanted and (places := matching(sheets, wanted)):
        return sheets[places[0]]
    if wanted or not sheets:
        raise SqlAprioriError(
            f"{name} has no sheet {wanted!r}.{did_you_mean(wanted or '', sheets)} "
            f"Give --sheet one of: {', '.join(sheets)}."
        )
    if len(sheets) > 1:
        notes.append(
            f"Only the sheet {sheets[0]!r} of {name} was read. "
            f"For another, give --sheet one of: {', '.join(sheets[1:])}."
        )
    return sheets[0]


def _rows(sheet: Any, merges: list[Any]) -> Iterator[list[object]]:
    """The rows, without empty columns on the left. An id merged over rows is in each of them."""
    if not sheet.start:
        return
    left, width = sheet.start[1], sheet.width
    continued: dict[int, list[int]] = {}
    for (top, column), (bottom, _) in merges:
        if 0 <= column - left < width:
            for number in range(top + 1, min(bottom, sheet.end[0]) + 1):
                continued.setdefault(number, []).append(column - left)
    above: list[object] = [""] * width
    for number, cells in enumerate(sheet.iter_rows()):
        row = list(map(_plain, cells[-width:]))
        for place in continued.get(number, ()):
            row[place] = above[place]
        yield row
        above = row


def _plain(cell: object) -> object:
    """A spreadsheet stores 536365 as a float, which must equal the same id typed as text."""
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() else cell
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date()
    return cell
