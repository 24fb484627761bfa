"""Text files: tables with a header, and files with one basket a line."""

import re
from pathlib import Path

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.sources import columns as names
from sqlapriori.sources import copies, paths
from sqlapriori.sources import head as heads
from sqlapriori.sources.columns import about_baskets, are_flags, is_called, matching
from sqlapriori.sources.head import Cells, Head
from sqlapriori.sources.plan import stated_layout
from sqlapriori.sources.reader import Reader
from sqlapriori.sources.scan import Scan

_BUFFER_BYTES = 8_000_000
_POSITION = re.compile(r"column([1-9]\d*)", re.IGNORECASE)


def text_scan(
    reader: Reader, path: Path, delimiter: str | None, like: Scan | None, notes: list[str]
) -> Scan | None:
    """How to read a file, or None if it is empty. `like` is how the first file is read."""
    head = heads.read_head(reader, path, delimiter)
    if not head.filled():
        return None
    options, name = reader.options, reader.label(path)
    header = None if options.header is False else heads.named_header(head, options)
    by_line = like.listed if like else _is_basket_file(head, header, options, paths.suffix(path))
    if not by_line:
        path = copies.recoded(reader, path) if head.mixed_endings else path
        if options.header is not False and header is None:
            header = _unnamed_header(head, options, name)
    elif header is None and options.header is not False:
        columns_named = not all(map(_POSITION.fullmatch, about_baskets(options)))
        if options.header or columns_named or heads.has_position_header(head):
            header = heads.first_filled(head)
    above = header or 0
    if by_line and header is None and options.header is None:
        above = heads.first_basket(head)
    if title := [row for row in head.rows[:above] if any(row)]:
        shown = " ".join(filter(None, title[0]))[:60]
        notes.append(f"Rows ignored at the top of {name}, from {shown!r}: {len(title):,}.")
    if by_line and header is not None and not options.header:
        notes.append(f"The first row of {name} was taken as a header. If not, add --no-header.")
    skip = max(above, head.start) if header is None else header + 1
    cells = [] if header is None else head.rows[header]
    values = {"delimiter": head.delimiter, "skip": skip, "buffer": _BUFFER_BYTES}
    if by_line:
        values |= _line_values(head, cells, options)
    else:
        values |= _table_values(head, cells, skip, name, notes)
    template = "basket_lines" if by_line else "delimited"
    return Scan(template, path, values, listed=by_line, has_rows=bool(head.filled(skip)))


def _is_basket_file(head: Head, header: int | None, options: Options, suffix: str) -> bool:
    layout = stated_layout(options)
    if options.item or options.item_separator or layout not in (None, "baskets"):
        return False
    if header is None:
        if layout:
            return True
        if options.header or options.transaction:
            return False
        return (suffix == ".dat" and head.delimiter in " \t") or heads.holds_baskets(head)
    cells, body = head.rows[header], head.filled(header + 1)
    others = _other_fields(cells, options)
    if layout:
        # One column of items, and no line that runs past it: that column needs splitting.
        return max(map(len, [cells, *body])) - len(others) > 1
    if not any(cells[1:]):
        return heads.holds_baskets(head)
    slots = [place for place, cell in enumerate(cells) if is_called(cell, names.SLOT_NAMES)]
    held = [[cell for cell in row[slots[0] :] if cell] for row in body] if slots else []
    ragged = len(set(map(len, held))) > 1
    return ragged and not are_flags(cell for row in held for cell in row)


def _unnamed_header(head: Head, options: Options, name: str) -> int:
    place = heads.likely_header(head)
    row = head.rows[place]
    if options.header is None and heads.looks_like_data(row, head.filled(place + 1)):
        layout = "" if stated_layout(options) else " --layout baskets"
        ways = [
            f"if each line is a basket:{layout}" if layout else "",
            "if the columns have no names (they are then column1, column2, ...): --no-header",
            "if that row does name the columns: --header",
        ]
        raise SqlAprioriError(
            f"The first row of {name} looks like data: {', '.join(row)[:100]}. Add:"
            + "".join(f"\n  {way}" for way in ways if way)
        )
    return place


def _other_fields(header: Cells, options: Options) -> dict[int, str]:
    """The fields of a basket's line that are not items, by their position from 1."""
    wanted = about_baskets(options)
    if not header:
        found = filter(None, map(_POSITION.fullmatch, wanted))
        return {int(position[1]): position[0].lower() for position in found}
    slotted = any(is_called(cell, names.SLOT_NAMES) for cell in header)
    chosen = {place for name in wanted for place in matching(header, name)}
    return {
        place + 1: name
        for place, (cell, name) in enumerate(zip(header, _column_names(header), strict=True))
        if place in chosen
        or is_called(name, names.ID_NAMES, names.MEASURE_NAMES)
        or (slotted and cell and not is_called(cell, names.SLOT_NAMES))
    }


def _line_values(head: Head, header: Cells, options: Options) -> dict[str, object]:
    others = _other_fields(header, options)
    mark = re.escape(head.delimiter) if head.delimiter.isprintable() else head.delimiter
    return {
        "named": {place: Name(name) for place, name in others.items()},
        "items": Name(_column_names([*others.values(), "items"])[-1]),
        "field_pattern": f' *("(?:[^"]|"")*" *|[^{mark}]*){mark}',
    }


def _table_values(
    head: Head, header: Cells, skip: int, name: str, notes: list[str]
) -> dict[str, object]:
    body = [row for row in head.rows[skip:] if row]
    # Delimiters at the ends of the lines make no columns.
    width = max((len(row) for row in ([header] if header else body)), default=1)
    while header and not header[width - 1] and not any(any(row[width - 1 :]) for row in body):
        width -= 1
    columns = _column_names(header[:width]) if header else [f"column{n + 1}" for n in range(width)]
    if repeated := [new for old, new in zip(header, columns, strict=False) if old and old != new]:
        notes.append(f"Repeated column names in {name} were read as: {', '.join(repeated[:10])}.")
    return {
        "names": [Name(column) for column in columns],
        "header": header[:width],
        "short_rows": any(len(row) < width for row in body),
    }


def _column_names(header: Cells) -> list[str]:
    """A name for every column, distinct in any letter case. pandas leaves its index unnamed."""
    columns: dict[str, str] = {}
    for place, cell in enumerate(header, 1):
        name = cell or ("index" if place == 1 else f"column{place}")
        while name.casefold() in columns:
            name = f"{name}_{place}"
        columns[name.casefold()] = name
    return list(columns.values())
