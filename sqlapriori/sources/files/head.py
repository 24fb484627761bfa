"""The first lines of a text file as rows of cells, split where DuckDB's sniffer says."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.sources import paths
from sqlapriori.sources.files.copies import opened
from sqlapriori.sources.reader import Reader, literal, not_utf8

Cells = list[str]

TOP_ROWS = 20
_SAMPLED_ROWS, _SAMPLED_CHARACTERS = 2000, 1 << 19
# The sniffer's memory grows with the columns that it is shown.
_SNIFFED_LINES, _SNIFFED_CHARACTERS = 200, 2000
# What SPMF may give after a basket's items.
_UTILITIES = re.compile(r"(?<=\d):[\d.]+:[\d. ]+$")
_SPELLED = {"\\t": "\t", "tab": "\t", "space": " "}


@dataclass(frozen=True)
class Head:
    delimiter: str
    # Trimmed. An empty line is a row with no cells.
    rows: list[Cells]
    # False if the first row has the types of those below it.
    headed: bool
    mixed_endings: bool
    # The form of FIMI and SPMF: numbers between spaces, and remarks, which may name the items.
    numbers: bool
    names_items: bool

    def filled(self, start: int = 0) -> list[Cells]:
        return [row for row in self.rows[start:] if any(row)]


def read_head(reader: Reader, path: Path, given: str | None) -> Head:
    with opened(reader, path, "utf-8-sig", newline="") as stream:
        lines: list[str] = stream.readlines(_SAMPLED_CHARACTERS)[:_SAMPLED_ROWS]
    text, name, suffix = "".join(lines), reader.label(path), paths.suffix(path)
    if re.match("\0?([^\0]\0){3}", text):
        raise SqlAprioriError(not_utf8(name))
    unquoted = re.sub(r'("[^"]*")+', "text", text)
    found, headed = _sniffed(reader, unquoted)
    named = bool(re.search("(?m)^@ITEM=", text))
    data = [_UTILITIES.sub("", line) if line[0] not in "@#%`" else "" for line in lines]
    if re.search(r"(?m)^(\d+ +)+-1 [\d -]*-2\s*$", text):
        raise SqlAprioriError(f"{name} holds sequences, not baskets: remove each -1 and -2.")
    numbers = named or bool(re.fullmatch(r"\s*\d[\d\s]*", "".join(data)))
    numbers &= " " in "".join(data) or ":" not in text or named
    unsplit = 5 * sum(found in line for line in data) <= len(data)
    if hint := re.match(r'"?sep=(.)"?[\r\n]', text):
        found, lines[0] = hint[1], ""
    elif unsplit and (suffix == ".dat" or (numbers and suffix != ".csv") or named):
        found = " "
    delimiter = _SPELLED.get(given, given) if given else found
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise UsageError(f"--delimiter takes one character, such as ';', or tab; not {given!r}.")
    numbers &= delimiter == " "
    mixed = len(set(re.findall(r"\r\n?|\n", unquoted))) > 1
    rows = _rows(data if numbers else lines, delimiter, name)
    return Head(delimiter, rows, headed, mixed, numbers, named)


def _sniffed(reader: Reader, text: str) -> tuple[str, bool]:
    worded = [line for line in text.splitlines() if re.search(r"\w", line)][:_SNIFFED_LINES]
    table, line = reader.scratch_file("", ".csv"), reader.scratch_file("", ".csv")
    table.write_text("\n".join(one[:_SNIFFED_CHARACTERS] for one in worded or ["x"]), "utf-8")
    line.write_text(" ".join(["x", *reversed(worded)])[:_SNIFFED_CHARACTERS], "utf-8")
    values = {"table": literal(table), "line": literal(line), "lines": len(worded)}
    # Streaming keeps the statement, and so its scratch files, out of the saved script.
    (found,) = reader.work.engine.stream(reader.work.render("sources/files/sniff", **values))
    return found


def _rows(lines: list[str], delimiter: str, name: str) -> list[Cells]:
    if delimiter == " ":
        lines = [" ".join(line.split()) for line in lines]
    padded = re.compile(f'" +(?={re.escape(delimiter)}|\\s*$)')
    unpadded = (padded.sub('"', line) for line in lines)
    parser = csv.reader(unpadded, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[Cells] = []
    while (start := parser.line_num) < len(lines):
        try:
            rows.append([cell.replace("\0", "").strip() for cell in next(parser)])
        except csv.Error:
            if start < TOP_ROWS and lines[start].count('"') % 2:
                cause = f"In {name}, line {start + 1}, a quote is not closed. Correct the line."
                raise SqlAprioriError(cause) from None
            # Too long for a sample, or broken. DuckDB reads it, or names the line.
            rows.append(["..."] * (len(rows[-1]) if rows else 1))
    return rows
