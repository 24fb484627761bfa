"""A spreadsheet's sheet as a scratch CSV file, which is then read like any other."""

import csv
from collections.abc import Iterator
from datetime import datetime, time
from functools import partial
from pathlib import Path
from typing import Any

from sqlapriori.core.errors import SqlAprioriError, did_you_mean, optional_import
from sqlapriori.sources.columns import ITEM_NAMES, is_called, matching
from sqlapriori.sources.files.copies import opened
from sqlapriori.sources.files.head import TOP_ROWS
from sqlapriori.sources.files.header import COLUMN_NAMES, cells_of
from sqlapriori.sources.reader import Reader

_COVER_CELLS = 40


def sheet_as_csv(reader: Reader, path: Path) -> Path:
    calamine = optional_import("python_calamine", "Reading a spreadsheet", "excel")
    name, wanted = reader.label(path), reader.options.sheet
    copy = reader.scratch_file(name, ".csv")
    try:
        # From a stream, the kind of workbook is told by its contents and not by its name.
        with opened(reader, path) as stream, calamine.load_workbook(stream) as book:
            visible = calamine.SheetVisibleEnum.Visible
            titles = [one.name for one in book.sheets_metadata if wanted or one.visible == visible]
            offered = [titles[place] for place in matching(titles, wanted)] if wanted else titles
            if not offered:
                raise SqlAprioriError(
                    f"{name} has no sheet {wanted!r}.{did_you_mean(wanted or '', titles)} "
                    f"Give --sheet one of: {', '.join(titles)}."
                )
            load = partial(book.get_sheet_by_name, load_merged_cells=path.suffix.lower() != ".ods")
            sheet = _likeliest(map(load, offered))
            with copy.open("w", encoding="utf-8", newline="") as target:
                csv.writer(target, lineterminator="\n").writerows(_rows(sheet))
    except calamine.CalamineError as error:
        raise SqlAprioriError(
            f"Cannot read {name} as a spreadsheet: {error}. If it holds text, name it .csv; if "
            "it is a web page, save it from Excel; if it is an archive, unpack it."
        ) from error
    if not wanted and (others := [title for title in titles if title != sheet.name]):
        reader.notes.append(
            f"Only the sheet {sheet.name!r} of {name} was read. "
            f"For another, give --sheet one of: {', '.join(others)}."
        )
    return copy


def _likeliest(sheets: Iterator[Any]) -> Any:
    """The first sheet that is plainly data, or else the fullest."""
    best, most = None, (-1, 0)
    for sheet in sheets:
        rows = [[str(cell) for cell in row if cell != ""] for row in sheet.to_python(nrows=200)]
        size, distinct = sum(map(len, rows)), len(cells_of(rows))
        named = any(_names_columns(row) for row in rows[:TOP_ROWS])
        # Unlike a cover note, data has a row of usual column names, or values that come again.
        recurs = distinct < 0.8 * size
        if named or (recurs and size > _COVER_CELLS):
            return sheet
        if (recurs, size) > most:
            best, most = sheet, (recurs, size)
    return best


def _names_columns(row: list[str]) -> bool:
    """A data dictionary has such names too, but each beside its meaning."""
    known = [cell for cell in row if is_called(cell, *COLUMN_NAMES)]
    return len(known) > 1 and not all(is_called(cell, ITEM_NAMES) for cell in known)


def _rows(sheet: Any) -> Iterator[list[object]]:
    """The rows, without empty columns on the left. An id merged over rows is in each of them."""
    if not sheet.start:
        return
    left, width = sheet.start[1], sheet.width
    continued: dict[int, list[int]] = {}
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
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
