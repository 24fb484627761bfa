"""Read a text file's column as numbers, dates or flags, in the one way that fits all of it.

A survey reduces the column to a few shapes, such as `9,999.99` or `99/99/9999`, with an example
of each. The examples choose the reading, and DuckDB then parses every cell by it.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import DATE_ORDERS, Options
from sqlapriori.core.templates import Name, Sql
from sqlapriori.sources import spellings
from sqlapriori.sources.origin import Origin
from sqlapriori.workspace import Workspace

_MOST_SHAPES, _FIRST_ROWS = 2000, 2000
NUMBER, DATE, FLAG = "number", "date", "flag"


@dataclass(frozen=True)
class Shape:
    pattern: str
    example: str
    cells: int


@dataclass(frozen=True)
class Reading:
    kind: str
    type: str
    # The share of the filled cells that it fits, and one that it does not.
    share: float
    stray: str | None
    # Numbers with leading zeros are codes.
    padded: bool = False
    # The values for the template `parsed`.
    how: Mapping[str, object] = field(default_factory=dict)
    # An example with its meaning, where a cast would not give that.
    inferred: str | None = None
    # Another reading fits as well: what differs, and the option that settles it.
    doubt: str | None = None

    def accepted(self, column: str) -> list[str]:
        """What to tell the user, if anything. A doubt is theirs to settle."""
        if self.doubt:
            raise SqlAprioriError(f"Column {column} holds {self.doubt}")
        return [f"Reading {column} as {self.kind}s: {self.inferred}."] if self.inferred else []

    def sql(self, work: Workspace, column: str) -> Sql:
        """A cell in this reading, or NULL."""
        values = {"column": Name(column), "type": self.type, **self.how}
        return Sql(work.render("sources/duckdb/parsed", **values))


def survey(
    work: Workspace,
    rows: Name,
    columns: Sequence[str],
    *,
    origin: Origin,
    marked: bool = False,
    first: int | None = None,
) -> dict[str, list[Shape]]:
    """The shapes of the filled cells of these text columns, the commonest first, in one pass."""
    shapes: dict[str, list[Shape]] = {column: [] for column in columns}
    names = [Name(column) for column in columns]
    values = {"rows": rows, "columns": names, "origin": origin, "marked": marked, "first": first}
    for place, *shape in work.rows("sources/duckdb/shapes", most=_MOST_SHAPES, **values):
        shapes[columns[place]].append(Shape(*shape))
    return shapes


def guesses(
    work: Workspace, origin: Origin, kinds: Mapping[str, str], options: Options
) -> dict[str, Reading]:
    """The plain readings that the first rows settle: a later cell fits, or else gives NULL."""
    origin, found = replace(origin, has_blanks=False), {}
    surveyed = survey(work, origin.relation, list(kinds), origin=origin, first=_FIRST_ROWS)
    for column, shapes in surveyed.items():
        reading = reading_of(shapes, kinds[column], options)
        # 1.250 may yet turn out to be thousands, and 2.50 may not.
        settled = reading.type != "DOUBLE" or not all(
            spellings.amount(shape.example, ",") for shape in shapes
        )
        if shapes and settled and not (reading.stray or reading.inferred or reading.padded):
            found[column] = replace(reading, how={**reading.how, "guessed": True})
    return found


def reading_of(shapes: Sequence[Shape], kind: str | None, options: Options) -> Reading:
    """The reading of that kind, or else of any, that fits the most cells."""
    readers = {NUMBER: _as_number, DATE: _as_date, FLAG: _as_flag}
    found = [read(shapes, options) for name, read in readers.items() if kind in (None, name)]
    return max(found, key=lambda reading: reading.share)


def _best(
    shapes: Sequence[Shape], ways: Sequence[str], meaning: Callable[[str, str], str | None]
) -> tuple[dict[str, dict[Shape, str]], float, str | None]:
    """The ways that fit the most cells, each with what it makes of them; their share; a stray."""
    fits = {way: {s: made for s in shapes if (made := meaning(s.example, way))} for way in ways}
    cells = {way: sum(shape.cells for shape in fitting) for way, fitting in fits.items()}
    best = {way: fits[way] for way in ways if cells[way] == max(cells.values())}
    stray = next((s.example for s in shapes if s not in next(iter(best.values()))), None)
    return best, max(cells.values()) / sum(s.cells for s in shapes) if shapes else 1, stray


def _doubt(best: Mapping[str, Mapping[Shape, str]], flag: str) -> str | None:
    """The question to ask, if ways that fit equally well give different values."""
    for shape in next(iter(best.values())):
        meanings = {fits[shape]: way for way, fits in best.items() if shape in fits}
        if len(meanings) > 1:
            return f"{shape.example!r}, and no other cell shows how to read it. Add:" + "".join(
                f"\n  if that is {spellings.in_words(made) or made}: {flag} {way}"
                for made, way in meanings.items()
            )
    return None


def _as_number(shapes: Sequence[Shape], options: Options) -> Reading:
    best, share, stray = _best(shapes, spellings.DECIMAL_MARKS, spellings.amount)
    mark = "," if options.decimal == "," and "," in best else next(iter(best))
    cells = [shape.example for shape in best[mark]]
    reading = Reading(NUMBER, "DOUBLE", share, stray, any(re.match(r"0\d", c) for c in cells))
    if cells and all(re.fullmatch(r"[-+]?\d{1,38}", cell) for cell in cells):
        return replace(reading, type="HUGEINT" if max(map(len, cells)) > 18 else "BIGINT")
    if mark == spellings.PLAIN or not cells:
        return reading
    shown = max(best[mark], key=lambda s: (not spellings.amount(s.example, ""), len(s.example)))
    marks = {way: best[way] for way in ".," if way in best and not options.decimal}
    return replace(
        reading,
        how={
            "junk": spellings.junk(cells, mark),
            "minus": any(re.search(spellings.MINUS, cell) for cell in cells) and spellings.MINUS,
            "shapes": stray and [shape.pattern for shape in best[mark]],
        },
        inferred=f"{shown.example} is {best[mark][shown]}",
        doubt=_doubt(marks, "--decimal") if marks else None,
    )


def _as_date(shapes: Sequence[Shape], options: Options) -> Reading:
    def format_of(cell: str, order: str) -> str | None:
        return spellings.date_format(cell, order, told=order == options.date_order)

    best, share, stray = _best(shapes, DATE_ORDERS, format_of)
    order = options.date_order if options.date_order in best else next(iter(best))
    fits = {shape: made for shape, made in best[order].items() if made != spellings.ISO}
    # %Y would take a year of two digits for one of the first century.
    formats = sorted(dict.fromkeys(fits.values()), key=lambda format_: "%y" not in format_)
    reading = Reading(DATE, "TIMESTAMP", share, stray, how={"formats": formats})
    if days := [shape for shape in fits if "%d" in fits[shape]]:
        shown = max(days, key=lambda shape: shape.example)
        return replace(
            reading,
            inferred=f"{shown.example} is {spellings.in_words(fits[shown])}",
            doubt=None if order == options.date_order else _doubt(best, "--date-order"),
        )
    return replace(reading, type="TIME") if fits and fits == best[order] else reading


def _as_flag(shapes: Sequence[Shape], options: Options) -> Reading:
    flags = {"true": "true", "false": "false"}
    _, share, stray = _best(shapes, [""], lambda cell, _: flags.get(cell.lower()))
    return Reading(FLAG, "BOOLEAN", share, stray)
