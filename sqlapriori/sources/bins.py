"""Cut number columns into ranges that hold about as many rows each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Column
from sqlapriori.sources.origin import Origin
from sqlapriori.workspace import Workspace


@dataclass(frozen=True)
class Range:
    highest: float
    text: str


def ranges_of(
    work: Workspace,
    origin: Origin,
    columns: Sequence[Column],
    bins: int,
    shape: Mapping[str, object],
    notes: list[str],
) -> dict[str, list[Range]]:
    """The ranges of each number column that has more values than `bins`, by its name."""
    if origin.untyped:
        numeric = _holding_numbers(work, columns, shape, notes)
    else:
        numeric = [column for column in columns if column.kind in ("integer", "fraction")]
    ranges = {}
    for column in numeric:
        found = work.rows("sources/bins", column=Name(column.name), bins=bins, **shape)
        if sum(values for _, _, values in found) > bins:
            text = _spellings([bound for low, high, _ in found for bound in (low, high)])
            ranges[column.name] = [
                Range(high, text[low] if low == high else f"{text[low]} to {text[high]}")
                for low, high, _ in found
            ]
    if not ranges:
        notes.append(f"--bins changed nothing: no number column has more than {bins} values.")
    return ranges


def _holding_numbers(
    work: Workspace, columns: Sequence[Column], shape: Mapping[str, object], notes: list[str]
) -> list[Column]:
    names = [Name(column.name) for column in columns]
    numeric = []
    surveyed = work.row("sources/duckdb/contents", columns=names, **shape)
    for column, contents in zip(columns, surveyed, strict=True):
        if contents["type"] in ("HUGEINT", "DOUBLE") and not contents["padded"]:
            numeric.append(column)
        elif contents["stray"] and contents["number_share"] > 0.9:
            notes.append(
                f"{column.name} was not cut into ranges, because it holds {contents['stray']!r}."
            )
    return numeric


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
