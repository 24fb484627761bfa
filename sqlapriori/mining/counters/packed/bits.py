"""The bit-packed copy of the transactions that `packed` counts against from pass 3 on."""

import itertools
import math
from dataclasses import dataclass
from typing import ClassVar

from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.mining import tuning
from sqlapriori.mining.candidates import Candidates
from sqlapriori.mining.counters.packed.projection import projections
from sqlapriori.mining.encode.baskets import Baskets
from sqlapriori.mining.level import Level, Span
from sqlapriori.workspace import Table, Workspace

_FOLDER = "mining/counters/packed"


@dataclass(frozen=True)
class Bits:
    """Rows of (id, block, weight, w0, w1, ...): the baskets that hold each itemset of L_k."""

    k: int
    table: Table
    # Ranges of ids whose blocks fit in memory together.
    slices: list[Span | None]
    words: ClassVar[int] = tuning.BLOCK_WORDS

    @classmethod
    def of(cls, work: Workspace, k: int, table: Table) -> "Bits":
        count = work.slices(
            table.rows * (8 * cls.words + tuning.BYTES_PER_BLOCK) * tuning.JOIN_OVERHEAD
        )
        if count == 1:
            return cls(k, table, [None])
        ranges = work.rows(f"{_FOLDER}/bit_ranges", bits=table, blocks=table.rows // count + 1)
        return cls(k, table, list(ranges))


def pack(
    work: Workspace,
    baskets: Baskets,
    giants: Table | None,
    singles: Table,
    pairs: Level,
    candidates: Candidates,
) -> Bits:
    """The bits of L_2, made one slice of the baskets at a time."""
    partners = work.table(
        "partners",
        f"{_FOLDER}/partners",
        AS_WRITTEN,
        level=pairs.table,
        singles=singles,
        candidates=_all_of(candidates),
    )
    bits, parts = None, itertools.count()
    for projected in projections(work, baskets, giants, partners, singles):
        heaviest, needed = map(int, work.row(f"{_FOLDER}/weights", projected=projected.table))
        size = projected.size_to_pack(needed)
        for span in work.rows_to_fit(projected.table, size, tuning.LARGEST_PROJECTION):
            bits = work.extend(
                bits,
                "bits2",
                f"{_FOLDER}/pack_masks" if projected.mask_words else f"{_FOLDER}/pack",
                AS_WRITTEN,
                projected=projected.table,
                mask_words=projected.mask_words,
                partners=partners,
                span=span,
                words=Bits.words,
                digit_bits=tuning.DIGIT_BITS,
                places=math.ceil(heaviest.bit_length() / tuning.DIGIT_BITS),
                part=next(parts),
                # Counting is a quarter faster when each root's blocks lie together.
                ordered=work.engine.has.fast_sorts,
            )
        work.drop(projected.table)
    assert bits
    work.drop(partners)
    return Bits.of(work, 2, bits)


def carry(work: Workspace, bits: Bits, level: Level, candidates: Candidates) -> Bits:
    """The bits of L_k from those of L_(k-1)."""
    carried = None
    for span in bits.slices:
        carried = work.extend(
            carried,
            f"bits{level.k}",
            f"{_FOLDER}/carry",
            AS_WRITTEN,
            k=level.k,
            level=level.table,
            candidates=_all_of(candidates),
            bits=bits,
            span=span,
        )
    assert carried
    work.drop(bits.table)
    return Bits.of(work, level.k, carried)


def _all_of(candidates: Candidates) -> Table | None:
    return None if candidates.span else candidates.table
