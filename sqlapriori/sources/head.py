"""Read the first lines of a text file, and tell from them how it is laid out."""

import codecs
import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, takewhile
from pathlib import Path

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.options import Options
from sqlapriori.sources import columns as names
from sqlapriori.sources import paths
from sqlapriori.sources.columns import about_baskets, are_flags, is_called, matching
from sqlapriori.sources.copies import opened
from sqlapriori.sources.reader import Reader, not_utf8

Cells = list[str]

_SAMPLED_BYTES = 1 << 19
_SAMPLED_ROWS = 2000
_MOST_TITLE_ROWS = 20
# Where two fit equally, the one less likely to occur inside a value comes first.
_DELIMITERS = ("\t", ";", ",", "|")
_SPELLED = {"\\t": "\t", "tab": "\t", "space": " "}
_EXCEL_HINT = re.compile(r'"?sep=(.)"?(?=\r?\n)')
_LINE = re.compile(r"[^\r\n]*(\r\n?|\n)|[^\r\n]+")
_COLUMN_NAMES = (names.BASKET_NAMES, names.ITEM_NAMES, names.LIST_NAMES, names.SLOT_NAMES)


@dataclass(frozen=True)
class Head:
    delimiter: str
    # The first rows, trimmed. An empty line is a row with no cells.
    rows: list[Cells]
    # The rows before this one are no part of the data.
    start: int
    mixed_endings: bool

    def filled(self, start: int = 0) -> list[Cells]:
        return [row for row in self.rows[start:] if any(row)]


def read_head(reader: Reader, path: Path, delimiter: str | None) -> Head:
    with opened(reader, path) as stream:
        start = stream.read(_SAMPLED_BYTES)
        start += stream.readline(16 * _SAMPLED_BYTES)
        text = codecs.getincrementaldecoder("utf-8-sig")().decode(start)
    if "\0" in text:
        raise SqlAprioriError(not_utf8(reader.label(path)))
    delimiter = _checked(delimiter) if delimiter else _delimiter(text, paths.suffix(path))
    unquoted = "".join(text.split('"')[::2])
    endings = {unquoted.count(ending) for ending in ("\r", "\n", "\r\n")} - {0}
    mixed = len(endings) > 1
    hint = _EXCEL_HINT.match(text)
    rows = _parsed(text[hint.end() if hint else 0 :], delimiter, _SAMPLED_ROWS)
    return Head(delimiter, rows, start=int(bool(hint)), mixed_endings=mixed)


def _checked(given: str) -> str:
    delimiter = _SPELLED.get(given, given)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise UsageError(f"--delimiter takes one character, such as ';', or tab; not {given!r}.")
    return delimiter


def _parsed(text: str, delimiter: str, limit: int) -> list[Cells]:
    if delimiter == " ":
        text = re.sub(r"(?m) (?=\r?$)", "", re.sub(r"[ \t]+", " ", text))
    source = (line[0] for line in _LINE.finditer(text))
    rows: list[Cells] = []
    try:
        for row in islice(csv.reader(source, delimiter=delimiter, skipinitialspace=True), limit):
            rows.append([cell.strip() for cell in row])
    except csv.Error:
        # A field too long for a sample. DuckDB reads it, or names the line if it is broken.
        rows.append(["..."] * (len(rows[-1]) if rows else 1))
    return rows


def _delimiter(text: str, suffix: str) -> str:
    if stated := _EXCEL_HINT.match(text):
        return stated[1]

    def fit(delimiter: str) -> tuple[bool, float]:
        widths = [len(row) for row in _parsed(text, delimiter, 200) if any(row)] or [1]
        width, times = Counter(widths).most_common(1)[0]
        even = width > 1 and times >= 0.9 * len(widths)
        return even, sum(width > 1 for width in widths) / len(widths)

    best = max(_DELIMITERS, key=fit)
    if suffix == ".tsv":
        return "\t"
    # In a .dat file, a comma in a comment is no reason to split there.
    if fit(best)[1] > (0.2 if suffix == ".dat" else 0):
        return best
    only_numbers = re.fullmatch(r"[\d\s]*", text)
    return " " if suffix == ".dat" or (only_numbers and suffix != ".csv") else ","


def named_header(head: Head, options: Options) -> int | None:
    """The row that names the columns, if the options or the usual names give it away."""
    wanted = [*about_baskets(options), *options.item]
    top = head.rows[:_MOST_TITLE_ROWS]
    width = _usual_width(head)
    for place, row in enumerate(top):
        if wanted and all(matching(row, name) for name in wanted):
            return place
    for place, row in enumerate(top):
        known = [cell for cell in row if is_called(cell, *_COLUMN_NAMES)]
        under_title = all(_count(other) < width for other in top[:place])
        if not (len(known) > 1 or (known and under_title and _count(row) >= min(width, 2))):
            continue
        # "ticket" and "product_7" can be items too, but then they come again.
        later = {cell for other in head.rows[place + 1 :] if other != row for cell in other}
        earlier = {cell for other in top[:place] for cell in other if cell}
        if not later & {*filter(None, row), *earlier} - _numbers(row):
            return place if _is_header(row, known, width) else None
    first, *body = head.filled()
    lone = _count(first) == 1 and is_called(first[0], names.LIST_NAMES)
    return first_filled(head) if lone and first[0] not in _cells(body) and _ragged(body) else None


def _is_header(row: Cells, known: Cells, width: int) -> bool:
    """Items such as item7 and item3 in a row of their own are no header: item1, item2 are."""
    slots = [cell for cell in known if is_called(cell, names.SLOT_NAMES)]
    return not slots or (_counts_up(slots) and len(row) >= width)


def _numbers(row: Cells) -> set[str]:
    return {cell for cell in row if cell.isdecimal()}


def _counts_up(cells: Cells) -> bool:
    numbers = [int(re.sub(r"\D", "", cell)) for cell in cells]
    return numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def likely_header(head: Head) -> int:
    """The first row that spans the table. A title above it fills a cell or two."""
    width = _usual_width(head)
    top = head.rows[:_MOST_TITLE_ROWS]
    for place, row in enumerate(top):
        set_apart = _count(row) < width and not any(map(any, head.rows[place + 1 : place + 2]))
        if 2 * _count(row) > width and not set_apart:
            return place
    return first_filled(head)


def first_filled(head: Head) -> int:
    return next(place for place, row in enumerate(head.rows) if any(row))


def _usual_width(head: Head) -> int:
    return Counter(map(_extent, head.filled())).most_common(1)[0][0]


def _count(row: Cells) -> int:
    return sum(map(bool, row))


def _extent(row: Cells) -> int:
    return max((place for place, cell in enumerate(row, 1) if cell), default=0)


def looks_like_data(header: Cells, body: list[Cells]) -> bool:
    """Whether most cells of a supposed header come again in their own columns."""
    rows = [row for row in body if row != header]
    again = [
        cell
        for place, cell in enumerate(header)
        if cell and any(row[place : place + 1] == [cell] for row in rows)
    ]
    return 2 * len(again) > _count(header)


def first_basket(head: Head) -> int:
    """Where the baskets start: after a title that an empty line sets apart, if there is one."""
    start = first_filled(head)
    comments = len(list(takewhile(_is_comment, head.rows[start:_MOST_TITLE_ROWS])))
    if comments and head.filled(start + comments):
        return start + comments
    gaps = [place for place, row in enumerate(head.rows) if place > start and not any(row)]
    if not gaps or gaps[0] - start > 3:
        return 0
    title, body = head.rows[start : gaps[0]], head.filled(gaps[0])
    # A sentence cannot be told from a basket unless its words are never sold.
    wordy = all(_count(row) <= 2 or head.delimiter == " " for row in title)
    spaced_throughout = len(gaps) > len(body) / 2
    if len(body) < 10 or spaced_throughout or not wordy or _cells(title) & _cells(body):
        return 0
    return 0 if all(cell.isdecimal() for cell in _cells(title)) else gaps[0]


def _is_comment(row: Cells) -> bool:
    # With the space, since a hashtag may be an item.
    return " ".join(row).startswith("# ")


def has_position_header(head: Head) -> bool:
    """Whether the first row is 0,1,2,... or V1,V2,..., as pandas and R write ragged rows."""
    first, *body = head.filled()
    stems = {cell.rstrip("0123456789") for cell in first}
    if len(first) < 2 or len(stems) > 1 or not all(cell[-1:].isdecimal() for cell in first):
        return False
    others = {cell.rstrip("0123456789") for cell in _cells(body)}
    return bool(body) and _counts_up(first) and not stems & others


def holds_baskets(head: Head) -> bool:
    """Whether the rows can only be baskets: ragged, without a header, and without an id."""
    rows = head.filled(first_basket(head))[has_position_header(head) :]
    first, *body = rows
    if head.delimiter == " " and all(cell.isdecimal() for cell in _cells(rows)):
        # Two or three numbers on every line may be ids and an item.
        return (_ragged(rows) or len(first) > 3) and not are_flags(_cells(rows))
    holes = sum(_count(row) < _extent(row) for row in rows)
    if not _ragged(rows) or holes > len(rows) / 10:
        return False
    if are_flags(cell for row in body for cell in row[1:]):
        return False
    # A header's names do not come again, and neither do ids. Items do, in any position.
    leading = Counter(row[0] for row in rows)
    elsewhere = _cells([row[1:] for row in rows])
    ids = len(leading) == len(rows) and all(re.search(r"\d", cell) for cell in leading)
    moving = sum(times for cell, times in leading.items() if cell in elsewhere)
    headed = not _cells([first]) & _cells(body) and _count(first) >= max(map(_count, body))
    repeats = sum(len(set(filter(None, row))) < _count(row) for row in rows)
    return not ids and not headed and moving >= len(rows) / 5 >= repeats


def _ragged(rows: list[Cells]) -> bool:
    """Whether the rows differ in length more than those of a table with a few empty cells."""
    return max(Counter(map(_count, rows)).values(), default=0) < 0.9 * len(rows)


def _cells(rows: list[Cells]) -> set[str]:
    return {cell for row in rows for cell in row if cell}
