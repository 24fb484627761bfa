"""Cut number columns into ranges that hold about as many rows each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name, Sql
from sqlapriori.engines.base import Column
from sqlapriori.sources.origin import Origin
from sqlapriori.sources.readings import NUMBER, Reading, reading_of, survey
from sqlapriori.workspace import Workspace

# Of a text column's cells: with so many numbers, the user will have meant it to be cut.
_MOSTLY = 0.9


@dataclass(frozen=True)
class Range:
    highest: float
    text: str


@dataclass(frozen=True)
class Cut:
    # A cell as a number.
    number: Sql | Name
    ranges: list[Range]


def cuts_of(
    work: Workspace,
    origin: Origin,
    columns: Sequence[Column],
    options: Options,
    shape: Mapping[str, Any],
    notes: list[str],
) -> dict[str, Cut]:
    """The ranges of each number column that has more values than --bins, by its name."""
    bins = options.bins or 1
    numbers: dict[str, Sql | Name] = {
        column.name: Name(column.name)
        for column in columns
        if column.kind in ("integer", "fraction")
    }
    texts = [c.name for c in columns if c.kind == "text" and (origin.untyped or c in origin.added)]
    if texts and work.engine.has.files:
        shapes = survey(work, shape["rows"], texts, origin=origin, marked=shape["marked"])
        readings = {name: reading_of(shapes[name], NUMBER, options) for name in texts}
        numbers |= {
            name: r.sql(work, name) for name, r in readings.items() if _is_cut(name, r, notes)
        }
    cuts = {}
    for name, number in numbers.items():
        found = work.rows("sources/bins", number=number, bins=bins, **shape)
        if sum(values for _, _, values in found) > bins:
            text = _spellings([bound for low, high, _ in found for bound in (low, high)])
            ranges = [
                Range(high, text[low] if low == high else f"{text[low]} to {text[high]}")
                for low, high, _ in found
            ]
            cuts[name] = Cut(number, ranges)
    if not cuts:
        notes.append(f"--bins changed nothing: no number column has more than {bins} values.")
    return cuts


def _is_cut(name: str, reading: Reading, notes: list[str]) -> bool:
    if reading.stray and reading.share > _MOSTLY:
        notes.append(f"{name} was not cut into ranges, because it holds {reading.stray!r}.")
    if reading.stray or reading.padded:
        return False
    notes += reading.accepted(name)
    return True


def _spellings(bounds: list[float]) -> dict[float, str]:
    """Each bound with the fewest digits, from six, that keep them all apart."""
    for digits in range(6, 18):
        text = {
            bound: f"{float(f'{bound:.{digits}g}') if bound % 1 else bound:}".removesuffix(".0")
            for bound in bounds
        }
        if len(set(text.values())) == len(text):
            break
    return text
