"""Plan pass 2 of `packed`: which roots to count in an array, through a sieve, or by hashing."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlapriori.mining.encode.trim import Baskets
from sqlapriori.mining.level import Lattice, Span

# Nanoseconds on one core, measured on DuckDB. Only their ratios matter.
_PER_HASHED_PAIR = 100
_PER_SIEVED_PAIR = 30
_PER_CELL = 50
_PER_BIT_PAST_CACHE = 5
_CACHED_BITS = 20
_PER_LINE_READ_AGAIN = 35

_BYTES_PER_CELL = 25
_BYTES_PER_HASHED_PAIR = 40
_LARGEST_ARRAY_BITS = 24
_LARGEST_HASH_TABLE = 2_000_000_000
_SMALL_ARRAY = 2**14
# A larger one misses the cache so often that sorting the baskets costs no more.
_LARGEST_SQUARE = 2**22
_PAIRS_PER_CELL = 3
# With this many pairs a cell, adding up each pair's two cells costs less than ordering each pair.
_WORTH_FOLDING = 16
_RUNS = 2048
# A sieve works if an average cell stays this far below the threshold.
_SIEVE_LOAD = 0.35
_FEW_PAIRS = 100_000


@dataclass(frozen=True)
class PairSlice:
    """The pairs whose rarer item is in `roots` (all, if None). Their codes are below `width`."""

    roots: Span | None
    width: int
    # If counting in an array beats hashing: how many roots the array has.
    height: int | None = None
    # If a first pass through an array of 2**sieve_bits shared cells would rule out most pairs.
    sieve_bits: int | None = None
    # Whether the array has a cell for each order of a pair's items.
    either_order: bool = False

    @property
    def key_bits(self) -> int | None:
        return self.height and _key_bits(self.height, self.width)


def _key_bits(height: int, width: int) -> int:
    return side_bits(height) + side_bits(width)


def side_bits(length: int) -> int:
    """Each side of an array is rounded up to a power of two, with room for NULL."""
    return (length + 1).bit_length()


@dataclass(frozen=True)
class _Run:
    start: int
    end: int
    width: int
    pairs: float


def largest_array(lattice: Lattice) -> int:
    """The most cells that fit in memory, with a copy for each thread."""
    work = lattice.work
    if work.budget is None:
        return 0
    fitting = work.budget // (_BYTES_PER_CELL * work.engine.threads())
    return 1 << min(fitting.bit_length() - 1, _LARGEST_ARRAY_BITS)


def one_array_pays(lattice: Lattice, width: int, pairs: float) -> bool:
    """Whether to count all pairs in one array, for which the baskets need not be sorted."""
    cells = 1 << _key_bits(width, width)
    worth = max(_SMALL_ARRAY, pairs / _PAIRS_PER_CELL)
    return cells <= min(largest_array(lattice), _LARGEST_SQUARE, worth)


def plan(lattice: Lattice, baskets: Baskets, min_count: int) -> list[PairSlice]:
    limit, cells = largest_array(lattice), 1 << _key_bits(baskets.roots, baskets.width)
    if not limit:
        return [PairSlice(None, baskets.width)]
    if not baskets.sorted and cells <= min(limit, _LARGEST_SQUARE, baskets.pairs / _WORTH_FOLDING):
        return [PairSlice(None, baskets.width, baskets.roots, either_order=True)]
    if cells <= min(limit, max(_SMALL_ARRAY, baskets.pairs // 8)):
        return [PairSlice(None, baskets.width, baskets.roots)]
    runs = _runs(lattice, baskets)
    slices: list[PairSlice] = []
    # The commonest roots have the most pairs in the fewest cells, so arrays pay there first.
    while runs:
        sieve_bits = _sieve_bits(runs, baskets, min_count, limit)
        saved = _PER_SIEVED_PAIR if sieve_bits else _PER_HASHED_PAIR
        taken = _best_array(runs, limit, baskets.lines, saved)
        if not taken and sieve_bits:
            rest = (runs[0].start, runs[-1].end)
            return [*slices, PairSlice(rest, baskets.width, sieve_bits=sieve_bits)]
        if not taken:
            break
        width = max(run.width for run in runs[:taken])
        start, end = runs[0].start, runs[taken - 1].end
        slices.append(PairSlice((start, end), width, end - start))
        runs = runs[taken:]
    return [*slices, *_hashed(lattice, runs, baskets.width)]


def _runs(lattice: Lattice, baskets: Baskets) -> list[_Run]:
    rows = lattice.work.rows(
        "mining/counters/packed/root_work",
        singles=lattice.singles,
        thresholds=lattice.thresholds.table,
        step=baskets.roots // _RUNS + 1,
    )
    scale = baskets.pairs / (sum(row[3] for row in rows) or 1)
    return [_Run(start, end, width, share * scale) for start, end, width, share in rows]


def _sieve_bits(runs: list[_Run], baskets: Baskets, min_count: int, limit: int) -> int | None:
    pairs = sum(run.pairs for run in runs)
    weight = pairs * baskets.weighted_pairs / max(1, baskets.pairs)
    bits = max(_SMALL_ARRAY, int(weight / min_count / _SIEVE_LOAD)).bit_length()
    return bits if pairs > _FEW_PAIRS and 1 << bits <= min(limit, pairs) else None


def _best_array(runs: list[_Run], limit: int, lines: int, saved_per_pair: int) -> int:
    """How many of the first runs to count in one array: the number that saves the most time."""
    best, best_saving, pairs, width = 0, 0.0, 0.0, 0
    for taken, run in enumerate(runs, 1):
        pairs += run.pairs
        width = max(width, run.width)
        bits = _key_bits(run.end - runs[0].start, width)
        if 1 << bits > limit:
            break
        misses = _PER_BIT_PAST_CACHE * max(0, bits - _CACHED_BITS)
        saving = pairs * (saved_per_pair - misses) - (1 << bits) * _PER_CELL
        if taken < len(runs):
            saving -= lines * _PER_LINE_READ_AGAIN
        if saving > best_saving:
            best, best_saving = taken, saving
    return best


def _hashed(lattice: Lattice, runs: list[_Run], width: int) -> Iterator[PairSlice]:
    room = min(lattice.work.budget or 0, _LARGEST_HASH_TABLE) / _BYTES_PER_HASHED_PAIR
    threads = lattice.work.engine.threads()
    start, held = None, 0.0
    for run in runs:
        start = run.start if start is None else start
        held += min(run.pairs, (run.end - run.start) * run.width * threads)
        if held >= room or run is runs[-1]:
            yield PairSlice((start, run.end), width)
            start, held = None, 0.0
