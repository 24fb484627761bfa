"""Text files: tables, and files with one basket a line."""

import re
import shlex
from pathlib import Path

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.templates import Name
from sqlapriori.sources import columns as names
from sqlapriori.sources import paths
from sqlapriori.sources.columns import about_baskets, are_flags, ascend, matching
from sqlapriori.sources.files import copies
from sqlapriori.sources.files.by_line import Lines, column_names, onehot_values
from sqlapriori.sources.files.head import Cells, Head, read_head
from sqlapriori.sources.files.header import below_title, cells_of, count, ids_of, named_header
from sqlapriori.sources.files.scan import Scan
from sqlapriori.sources.plan import stated_layout
from sqlapriori.sources.reader import Reader

# DuckDB sets memory aside for each column. A wider one-hot file is read by the line.
_MOST_COLUMNS = 250
_UNIT = re.compile(r"[-%$€£¥]|pcs|kg|[(\[]\D{1,8}[)\]]")
_HEADED = "The first row of {} was taken as a header. If not, add --no-header."


def text_scan(reader: Reader, path: Path, delimiter: str | None, like: Scan | None) -> Scan | None:
    """How to read a file, or None if it is empty. `like` is how the first file is read."""
    head, options, name = read_head(reader, path, delimiter), reader.options, reader.label(path)
    if not (head.filled() or head.names_items):
        return None
    if not delimiter and head.delimiter not in ", ":
        shown = "tab" if head.delimiter == "\t" else shlex.quote(head.delimiter)
        reader.inferred.append(f"--delimiter {shown}")
    bare = options.header is False
    place = None if bare or head.numbers else named_header(head, options)
    headed = place is not None
    if place is None:
        first = next((place for place, row in enumerate(head.rows) if any(row)), 0)
        place = first if bare else below_title(head, table=False)
    lines = Lines(head, *_parted(head, place, headed), options)
    by_line = like.layout == "baskets" if like else lines.are_baskets(paths.suffix(path))
    if not (headed or bare or by_line):
        place = below_title(head, table=True)
        headed = bool(options.header) or _is_header(reader, head, place, name)
    elif not (headed or bare):
        named = (matching(head.rows[place], column) for column in about_baskets(options))
        headed = bool(options.header) or any(named)
    header, body = _parted(head, place, headed)
    if title := [" ".join(filter(None, row)) for row in head.rows[:place] if any(row)]:
        reader.notes.append(
            f"Rows ignored at the top of {name}, from {title[0][:60]!r}: {len(title):,}."
        )
    values = {"delimiter": head.delimiter, "skip": place + headed, "header": header[:3]}
    if not by_line:
        units = cells_of(body[:1]) - cells_of(body[1:]) if header and body[1:] else set()
        if units and all(map(_UNIT.fullmatch, cells_of(body[:1]))) and not options.item_separator:
            reader.notes.append(f"The row of units below the header of {name} was ignored.")
            values["skip"], body = head.rows.index(body[0]) + 1, body[1:]
        columns = _columns(reader, header, body, name)
        wide = len(columns) > _MOST_COLUMNS and stated_layout(options) in (None, "onehot")
        if (like.layout if like else wide) and (onehot := onehot_values(columns, body, options)):
            return Scan("onehot_lines", path, values | onehot, "onehot", bool(body))
        values |= {
            "names": [Name(column) for column in columns],
            "short_rows": any(0 < len(row) < len(columns) for row in head.rows[place + headed :]),
            "roles": [names.role(column, options) for column in columns],
        }
        path = copies.recoded(reader, path) if head.mixed_endings else path
        return Scan("delimited", path, values, has_rows=bool(body))
    lines = Lines(head, header, body, options)
    if headed and not options.header:
        reader.notes.append(_HEADED.format(name))
    elif lines.may_be_headed and options.header is None and not head.numbers:
        reader.notes.append(f"If the first row of {name} is a header and no basket, add --header.")
    if lines.padding:
        reader.notes.append(f"{lines.padding} only pads the rows of {name}, and so is no item.")
    has_rows = bool(body) or head.names_items
    return Scan(
        "basket_lines", path, values | lines.values(), "baskets", has_rows, head.names_items
    )


def _parted(head: Head, place: int, headed: bool) -> tuple[Cells, list[Cells]]:
    """The header, if there is one, and the rows below it."""
    header = head.rows[place] if headed else []
    body = [row for row in head.filled(place + headed) if row != header]
    # R's write.table has no cell above the rows' numbers.
    one_more = header and all(len(row) == len(header) + 1 and row[-1] for row in body)
    return ["", *header] if one_more and ascend(ids_of(body)) else header, body


def _is_header(reader: Reader, head: Head, place: int, name: str) -> bool:
    """Whether a table's first row names its columns, although none has a usual name."""
    (row, body), layout = _parted(head, place, True), stated_layout(reader.options)
    if mark := reader.options.item_separator:
        sold = {item.strip() for cell in cells_of(body) for item in cell.split(mark)} - {""}
        if any(sold & {*cell.split(mark)} or (mark in cell and mark != " ") for cell in row):
            reader.inferred.append("--no-header")
            return False
        reader.notes.append(_HEADED.format(name))
    again = sum(
        any(other[n : n + 1] == [cell] for other in body) for n, cell in enumerate(row) if cell
    )
    flags = bool(body and row[1:]) and are_flags(cells_of(other[1:] for other in body))
    matrix = flags and are_flags(row[1:])
    joined = len(row) == 1 and head.delimiter in row[0] and layout in (None, "baskets")
    # The items of a one-hot table may well be called by numbers.
    typed_alike = not (head.headed or flags or layout == "onehot")
    if not (2 * again > count(row) or typed_alike or matrix or joined):
        return True
    ways = [
        ("if it is a one-hot matrix: --layout onehot --no-header", matrix),
        (f"if each cell lists a basket: --item-separator {shlex.quote(head.delimiter)}", joined),
        ("if each line is a basket: --layout baskets", not (layout or joined)),
        ("if the columns have no names (they are then column1, column2, ...): --no-header", True),
        ("if that row does name the columns: --header", True),
    ]
    raise SqlAprioriError(
        f"The first row of {name} looks like data: {', '.join(row)[:100]}. Add:"
        + "".join(f"\n  {way}" for way, fits in ways if fits)
    )


def _columns(reader: Reader, header: Cells, body: list[Cells], name: str) -> Cells:
    # Delimiters at the ends of the lines make no columns.
    width = len(header) or max(map(len, body))
    while header and not header[width - 1] and not any(any(row[width - 1 :]) for row in body):
        width -= 1
    columns = column_names(header[:width] or [f"column{n + 1}" for n in range(width)])
    if repeated := [new for old, new in zip(header, columns, strict=False) if old and old != new]:
        reader.notes.append(
            f"Repeated column names in {name} were read as: {', '.join(repeated[:10])}."
        )
    return columns
