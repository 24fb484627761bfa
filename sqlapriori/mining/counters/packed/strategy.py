"""Choose, from the data's statistics, the form of the baskets and how to pair and project them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sqlapriori.core.templates import Sql
from sqlapriori.engines.base import Hints
from sqlapriori.mining import tuning
from sqlapriori.mining.encode.baskets import Baskets
from sqlapriori.mining.encode.trim import Form
from sqlapriori.mining.level import Lattice, Span
from sqlapriori.workspace import spans


@dataclass(frozen=True)
class PairSlice:
    """The pairs whose rarer item is in `roots`, and the template that counts them."""

    method: Literal["square", "array", "hash_filter", "hashed"]
    roots: Span
    # The same range, or None if it has every root.
    some_roots: Span | None
    # Every partner's code is below this.
    width: int
    # The cells of a root's line in an array, and how many of them several partners share.
    columns: int = 0
    shared: int = 0

    @property
    def exact(self) -> int:
        """The partners with a lower code have a cell each."""
        return self.columns - self.shared if self.shared else self.width

    @property
    def key_type(self) -> Sql:
        """The narrowest for every code, and for every line of the array."""
        height = self.roots[1] - self.roots[0]
        return Sql("USMALLINT" if max(height, self.width) < 2**16 else "UINTEGER")

    @property
    def key_bits(self) -> int | None:
        height = self.roots[1] - self.roots[0]
        return None if self.method == "hashed" else _side_bits(height) + _side_bits(self.columns)

    @property
    def hints(self) -> Hints:
        return Hints(joins_as_written=True, key_bits=self.key_bits)


@dataclass(frozen=True)
class _Run:
    """Neighbouring roots, the codes that their partners lie below, and about their pairs."""

    start: int
    end: int
    width: int
    pairs: float


def basket_form(lattice: Lattice) -> Form:
    """Baskets are sorted, so that each pair has one order, unless a square array can take both."""
    gathered, width = lattice.gathered, lattice.width
    frequent_share = lattice.frequent_lines / gathered.weighted_lines
    if (
        gathered.codes.head
        # Too many to be set aside as giants. If they are alike, merging shows it before pairing.
        or gathered.long_weight >= lattice.thresholds.lowest
        or not lattice.work.engine.has.perfect_hashing
        or _much_alike(lattice)
    ):
        return Form(sorted=True, merged=True)
    pairs = gathered.distinct_lines * frequent_share * (gathered.typical * frequent_share - 1) / 2
    cells = 4 ** _side_bits(width)
    enough = cells * tuning.PAIRS_PER_CELL * max(1, cells / tuning.CACHED_SQUARE)
    square = cells <= _largest_array(lattice) and (cells <= tuning.SMALL_ARRAY or pairs >= enough)
    cut = (
        gathered.lines.grouped
        or frequent_share < tuning.NEARLY_ALL
        or _side_bits(gathered.codes.width) > _side_bits(width)
    )
    return Form(cut, sorted=gathered.lines.grouped or not square)


def pair_slices(lattice: Lattice, baskets: Baskets, min_count: int) -> list[PairSlice]:
    """The cheapest way to count the pairs, as slices that each fit in memory."""
    every_root, width = (0, baskets.roots), baskets.width
    if not baskets.sorted:
        return [PairSlice("square", every_root, None, width, width)]
    if not lattice.work.engine.has.perfect_hashing:
        return [PairSlice("hashed", every_root, None, width)]
    limit = _largest_array(lattice)
    if 2 ** (_side_bits(baskets.roots) + _side_bits(width)) <= min(limit, tuning.SMALL_ARRAY):
        return [PairSlice("array", every_root, None, width, width)]
    runs = _runs(lattice, baskets)
    ways = [
        list(_in_arrays(baskets, column_bits, 2**bits))
        for bits in range(limit.bit_length())[-5:]
        for column_bits in range(min(4, _side_bits(width)), min(_side_bits(width), bits - 2) + 1)
    ]
    ways.append(list(_in_hash_tables(lattice, baskets, runs)))
    return min(filter(None, ways), key=lambda way: _cost(way, baskets, runs, min_count))


def mask_words(baskets: Baskets, shares: dict[int, float]) -> int:
    """How wide a mask pays best. Masks are cheap for each root, but every basket needs one.

    `shares` gives, for each number of words, the share of the lines whose partners need so many.
    """
    tail = baskets.pairs / max(1, baskets.lines) * (1 if baskets.sorted else 2)

    def cost(words: int) -> float:
        masked = sum(share for needed, share in shares.items() if needed <= words)
        listed = sum(share for needed, share in shares.items() if needed > words)
        total = 0.0
        if words:
            per_line = tuning.MASK_PER_LINE + masked * words * tuning.MASK_PER_ROOT_WORD
            total += tuning.MASK_SETUP + baskets.rows * words * tuning.MASK_PER_BASKET_WORD
            total += baskets.lines * per_line
        if listed:
            per_root = tuning.LIST_PER_ROOT + tail * tuning.LIST_PER_PAIR
            total += tuning.LIST_SETUP + baskets.lines * (tuning.LIST_PER_LINE + listed * per_root)
        return total

    return min(tuning.MASK_WORDS, key=cost)


def bit_string_words(baskets: Baskets, shares: dict[int, float]) -> int:
    """As `mask_words`. A basket's bit string has the full width, and a root's what it needs."""
    size = 2 * baskets.pairs / max(1, baskets.lines) + 1

    def per_line(words: int) -> float:
        masked = sum(share * needed for needed, share in shares.items() if needed <= words)
        listed = sum(share for needed, share in shares.items() if needed > words)
        total = words * tuning.STRING_PER_WORD + masked * tuning.STRING_PER_ROOT_WORD
        if listed:
            total += tuning.SUBQUERY_PER_LINE + listed * size * tuning.SUBQUERY_PER_ITEM
        return total

    return min([0, *shares], key=per_line)


def _in_arrays(baskets: Baskets, column_bits: int, cells: int) -> Iterator[PairSlice]:
    """No slices, if it would take too many. With lines too short, an array is a hash filter."""
    columns = min(baskets.width, 2**column_bits - 2)
    shared = 2 ** (column_bits - 1) if columns < baskets.width else 0
    count = math.ceil(baskets.roots / ((cells >> column_bits) - 2))
    for roots in spans(0, baskets.roots, count) if count <= tuning.MOST_ARRAYS else ():
        some = roots if count > 1 else None
        yield PairSlice(
            "hash_filter" if shared else "array", roots, some, baskets.width, columns, shared
        )


def _in_hash_tables(lattice: Lattice, baskets: Baskets, runs: list[_Run]) -> Iterator[PairSlice]:
    room = lattice.work.room(tuning.LARGEST_HASH_TABLE) / tuning.BYTES_PER_HASHED_PAIR
    threads = lattice.work.engine.threads()
    start, held = 0, 0.0
    for run in runs:
        held += min(run.pairs, (run.end - run.start) * run.width * threads)
        if held >= room or run is runs[-1]:
            yield PairSlice("hashed", (start, run.end), (start, run.end), baskets.width)
            start, held = run.end, 0.0


def _cost(way: list[PairSlice], baskets: Baskets, runs: list[_Run], min_count: int) -> float:
    first = way[0]
    reading = len(way) * baskets.lines * tuning.PER_LINE_READ
    if not first.key_bits:
        return reading + baskets.pairs * tuning.PER_HASHED_PAIR
    misses = max(0, first.key_bits - tuning.CACHED_BITS) * tuning.PER_BIT_PAST_CACHE
    counting = baskets.pairs * (tuning.PER_ARRAY_PAIR + misses)
    cost = reading + counting + len(way) * (1 << first.key_bits) * tuning.PER_CELL
    if not first.shared:
        return cost
    # The baskets are read again, and the pairs of roots with overloaded cells are hashed.
    heavy = (
        tuning.FILTER_LOAD
        * min_count
        * first.shared
        * baskets.pairs
        / max(1, baskets.weighted_pairs)
    )
    through = sum(
        run.pairs
        for run in runs
        if run.width > first.exact and run.pairs > heavy * (run.end - run.start)
    )
    return cost + reading + through * tuning.PER_HASHED_PAIR


def _runs(lattice: Lattice, baskets: Baskets) -> list[_Run]:
    rows = lattice.work.rows(
        "mining/counters/packed/pairs/root_work",
        singles=lattice.singles,
        thresholds=lattice.thresholds.table,
        step=baskets.roots // tuning.RUNS + 1,
    )
    scale = baskets.pairs / (sum(row[3] for row in rows) or 1)
    return [_Run(start, end, width, share * scale) for start, end, width, share in rows]


def _much_alike(lattice: Lattice) -> bool:
    gathered = lattice.gathered
    if gathered.typical < tuning.WORTH_MERGING:
        return False
    baskets, distinct = lattice.work.row(
        "mining/encode/variety", gathered=gathered.baskets, size=round(gathered.typical)
    )
    return bool(distinct < tuning.MUCH_ALIKE * baskets)


def _largest_array(lattice: Lattice) -> int:
    """The most cells that fit in memory, with a copy for each thread."""
    work = lattice.work
    fitting = work.room() / (tuning.BYTES_PER_CELL * work.engine.threads())
    return 1 << int(min(math.log2(max(1, fitting)), tuning.LARGEST_ARRAY_BITS))


def _side_bits(length: int) -> int:
    """Each side of an array is rounded up to a power of two, with room for NULL."""
    return (length + 1).bit_length()
