"""Cut the lines into slices of whole baskets."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from sqlapriori.core.templates import Name, Sql
from sqlapriori.workspace import Workspace, spans
from sqlapriori.workspace.lines import Lines

_SAMPLED_ROWS_PER_SLICE = 500_000
_MOST_SCANS = 6


@dataclass(frozen=True)
class KeySlice:
    """The baskets whose key column, or its hash, is at least `low` and below `high`."""

    key: int = 1
    hashed: bool = False
    low: Sql | None = None
    high: Sql | None = None


def _key_slices(work: Workspace, lines: Lines, rows: int, count: int) -> list[KeySlice]:
    """About `count` slices of equal size.

    They are ranges of the key rather than residues of its hash: where the table is stored in
    basket order, the engine then skips the other slices' rows without reading them.
    """
    if count == 1:
        return [KeySlice()]
    percent = min(100, math.ceil(100 * count * _SAMPLED_ROWS_PER_SLICE / rows))
    sample = work.table("keys", "workspace/key_sample", lines=lines, percent=percent)
    variety = work.row("workspace/key_variety", sample=sample, keys=lines.keys)
    key = variety.index(max(variety)) + 1
    column = work.columns(sample)[key - 1]
    # Only these kinds are sure to keep their order on the way through text.
    hashed = column.kind not in ("integer", "text", "time")
    found = work.rows("workspace/key_bounds", sample=sample, key=key, hashed=hashed, slices=count)
    work.drop(sample)
    type_ = "UBIGINT" if hashed else column.type
    bounds = [
        Sql(f"CAST({work.engine.dialect.quote(text)} AS {type_})")
        for (text,) in dict.fromkeys(found)
    ]
    return [KeySlice(key, hashed, low, high) for low, high in pairwise([None, *bounds, None])]


def sliced(
    work: Workspace, lines: Lines, rows: int, count: int, columns: Sequence[str]
) -> Iterator[tuple[Lines, KeySlice]]:
    """About `count` slices, each with a relation to read its keys and `columns` from.

    A table in no order is scanned whole for each slice. Copying runs of slices first brings
    that down from `count` scans to twice its square root.
    """
    slices = _key_slices(work, lines, rows, count)
    if len(slices) <= _MOST_SCANS:
        yield from ((lines, key_slice) for key_slice in slices)
        return
    for start, end in spans(0, len(slices), math.isqrt(len(slices))):
        run = replace(slices[start], high=slices[end - 1].high)
        copy = work.table(
            "some_lines",
            "workspace/coarse_slice",
            lines=lines,
            slice=run,
            columns=[Name(column) for column in columns],
        )
        yield from ((replace(lines, relation=copy), key_slice) for key_slice in slices[start:end])
        work.drop(copy)
