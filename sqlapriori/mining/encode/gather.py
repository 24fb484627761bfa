"""Read the lines twice: once to number the items, once to gather the baskets."""

from dataclasses import dataclass, replace

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import Options
from sqlapriori.core.templates import Sql
from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.workspace import Table, Workspace
from sqlapriori.workspace.items import described, find_items
from sqlapriori.workspace.lines import Lines
from sqlapriori.workspace.slices import sliced

# A BIGINT without its sign bit, which the engines treat differently.
HEAD_BITS = 63
# Gathering bits is cheaper than gathering a list, once this share of the lines is among them.
_HEAD_SHARE = 0.6
_BYTES_PER_LINE = 48
# Beyond this, a larger slice only costs page faults.
_LARGEST_SLICE = 32_000_000 * _BYTES_PER_LINE
# Lines that become bits touch less memory, and scattered ones are read again for each slice.
_LARGER_SLICE = 2
_MANY_LINES = 2_000_000
_FIRST_LINES = 20_000
_SCATTERED = 0.8


@dataclass(frozen=True)
class Gathered:
    """Every basket, and every item with its exact count."""

    lines: Lines
    segments: Table | None
    items: Table
    baskets: Table
    parts: int
    code_type: Sql
    # How many of the commonest items are bits of a word rather than members of a list.
    head: int
    eligible_items: int
    source_lines: int
    distinct_lines: int
    # As `distinct_lines`, if each basket were repeated as often as it weighs.
    weighted_lines: int
    # The size of the basket that a random line is in, and of the largest.
    typical: float
    largest: int


def gather(work: Workspace, lines: Lines, options: Options) -> Gathered:
    segments = (
        work.table("segments", "mining/encode/segments", lines=lines) if lines.grouped else None
    )
    known = work.view("known_lines", "mining/encode/known_lines", lines=lines, segments=segments)
    lines = replace(lines, relation=known)
    items, code_type = _code_items(work, lines, options)
    total, in_head, eligible = map(
        int, work.row("mining/encode/code_summary", items=items, head=HEAD_BITS)
    )
    head = HEAD_BITS if in_head > _HEAD_SHARE * total else 0

    baskets, parts = _baskets(work, lines, items, total + lines.without_item, head)

    summary = work.row("mining/encode/basket_summary", gathered=baskets)
    distinct, weighted, squares, largest, uneven = map(int, summary)
    if uneven:
        raise SqlAprioriError(
            f"--weight {options.weight} varies within {uneven:,} baskets. It says how many "
            "times a basket counts, so all lines of a basket need the same weight."
        )
    if distinct < total:
        tallied = items
        items = work.table(
            "items",
            "mining/encode/recount",
            items=tallied,
            gathered=baskets,
            head=head,
        )
        work.drop(tallied)
    return Gathered(
        lines,
        segments,
        items,
        baskets,
        parts,
        code_type,
        head,
        eligible,
        total,
        distinct,
        weighted,
        squares / max(1, distinct),
        largest,
    )


def _baskets(
    work: Workspace, lines: Lines, items: Table, rows: int, head: int
) -> tuple[Table, int]:
    """The baskets, and in how many parts they were gathered."""
    sort = not head and _sorting_pays(work, lines, rows)
    largest = _LARGEST_SLICE * (_LARGER_SLICE if head or sort else 1)
    count = work.slices(rows * _BYTES_PER_LINE, largest)
    columns = ["item", *(["group_id", "times"] if lines.grouped or lines.weighted else [])]
    baskets, part = None, 0
    for part, (some_lines, key_slice) in enumerate(sliced(work, lines, rows, count, columns)):
        baskets = work.extend(
            baskets,
            "gathered",
            "mining/encode/gather",
            AS_WRITTEN,
            lines=some_lines,
            items=items,
            head=head,
            has_null_items=lines.without_item > 0,
            sort=sort,
            slice=key_slice,
            part=part,
        )
    assert baskets
    return baskets, part + 1


def _sorting_pays(work: Workspace, lines: Lines, rows: int) -> bool:
    """Whether a basket's lines lie far apart, under keys that are quick to sort."""
    if work.budget is None or rows < _MANY_LINES:
        return False
    keys = [column for column in work.columns(lines.relation) if column.name.startswith("basket_")]
    if any(key.kind not in ("integer", "time") for key in keys):
        return False
    (baskets,) = work.row("mining/encode/first_lines", lines=lines, count=_FIRST_LINES)
    return bool(baskets > _SCATTERED * _FIRST_LINES)


def _code_items(work: Workspace, lines: Lines, options: Options) -> tuple[Table, Sql]:
    tally = work.table("tally", "mining/encode/tally", lines=lines)
    known = described(work, tally, lines)
    named = {
        option: find_items(work, known, lines.labelled, getattr(options, option), f"--{option}")
        for option in ("exclude", "antecedent", "consequent", "containing")
    }
    both_sides_fixed = named["antecedent"] and named["consequent"]
    code_type = Sql("SMALLINT" if tally.rows < 2**15 else "INTEGER")
    items = work.table(
        "items",
        "mining/encode/codes",
        tally=tally,
        excluded=named["exclude"],
        allowed=named["antecedent"] + named["consequent"] if both_sides_fixed else (),
        code_type=code_type,
    )
    work.drop(known if lines.described else None, tally)
    return items, code_type
