"""Pass 2 of `packed`: count the pairs straight from the baskets, a slice of the roots at a time."""

from collections.abc import Iterator

from sqlapriori.engines.base import AS_WRITTEN, Hints
from sqlapriori.mining import tuning
from sqlapriori.mining.counters.packed.long_numbers import count_in_long_numbers
from sqlapriori.mining.counters.packed.square import count_in_square
from sqlapriori.mining.counters.packed.strategy import PairSlice, pair_slices
from sqlapriori.mining.encode.baskets import Baskets
from sqlapriori.mining.level import Lattice, Span
from sqlapriori.workspace import Table, Workspace

_FOLDER = "mining/counters/packed/pairs"


def count_pairs(lattice: Lattice, baskets: Baskets, giants: Table | None) -> Iterator[Table]:
    """Tables of (p, q, item, n), which between them hold every frequent pair once."""
    work, min_count = lattice.work, lattice.thresholds.lowest - baskets.giant_weight

    def count(method: str, hints: Hints, **values: object) -> Table:
        values |= {"baskets": baskets, "min_count": min_count}
        return work.table("pairs", f"{_FOLDER}/{method}", hints, **values)

    def with_ids(counted: Table, below: int) -> Table:
        values = {"counted": counted, "below": below, "giants": giants, "singles": lattice.singles}
        counts = work.table("counts2", f"{_FOLDER}/with_ids", AS_WRITTEN, **values)
        work.drop(counted)
        return counts

    if work.engine.has.long_numbers:
        yield with_ids(count_in_long_numbers(lattice, baskets, min_count), baskets.width)
        return
    for piece in pair_slices(lattice, baskets, min_count):
        if piece.method == "square":
            cells = count_in_square(lattice, baskets, piece, min_count)
        else:
            cells = count(piece.method, piece.hints, piece=piece)
        for roots in _to_recount(work, cells, piece):
            filtered = count("filtered", AS_WRITTEN, piece=piece, cells=cells, roots=roots)
            yield with_ids(filtered, piece.width)
        yield with_ids(cells, piece.exact)


def _to_recount(work: Workspace, cells: Table, piece: PairSlice) -> list[Span | None]:
    """Ranges of roots whose pairs in heavy shared cells fit in a hash table, if there are any."""
    if not piece.shared:
        return []
    heavy, pairs = map(int, work.row(f"{_FOLDER}/heavy_cells", cells=cells, exact=piece.exact))
    size = min(pairs, heavy * piece.width / piece.shared) * tuning.BYTES_PER_HASHED_PAIR
    return work.spans_to_fit(*piece.roots, size, tuning.LARGEST_HASH_TABLE) if heavy else []
