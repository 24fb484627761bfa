"""The bit-packed copy of the transactions that `packed` counts against from pass 3 on."""

import itertools
import math
from dataclasses import dataclass

from sqlapriori.engines.base import AS_WRITTEN, WORD_BITS
from sqlapriori.mining import tuning
from sqlapriori.mining.candidates import Candidates
from sqlapriori.mining.counters.packed.projection import projections
from sqlapriori.mining.encode.baskets import Baskets
from sqlapriori.mining.level import Level, Span
from sqlapriori.workspace import Table, Workspace


@dataclass(frozen=True)
class Bits:
    """Rows of (id, block, weight, w0, w1, ...): the baskets that hold each itemset of L_k."""

    k: int
    table: Table
    words: int
    # Ranges of ids whose blocks fit in memory together.
    slices: list[Span | None]

    @classmethod
    def of(cls, work: Workspace, k: int, table: Table, words: int) -> "Bits":
        count = work.slices(
            table.rows * (8 * words + tuning.BYTES_PER_BLOCK) * tuning.JOIN_OVERHEAD
        )
        if count == 1:
            return cls(k, table, words, [None])
        ranges = work.rows(
            "mining/counters/packed/bit_ranges", bits=table, blocks=table.rows // count + 1
        )
        return cls(k, table, words, list(ranges))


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
        "mining/counters/packed/partners",
        AS_WRITTEN,
        level=pairs.table,
        singles=singles,
        candidates=_all_of(candidates),
    )
    bits, words, parts = None, None, itertools.count()
    for projected in projections(work, baskets, giants, partners, singles):
        weights = work.rows("mining/counters/packed/projection_summary", projected=projected.table)
        digit_bits, words = _layout(weights, words)
        bits_per_row = sum(_bits_needed(weights, digit_bits)) / (sum(n for _, n in weights) or 1)
        size = projected.size_to_pack(bits_per_row)
        for span in work.rows_to_fit(projected.table, size, tuning.LARGEST_PROJECTION):
            bits = work.extend(
                bits,
                "bits2",
                "mining/counters/packed/pack_masks"
                if projected.mask_words
                else "mining/counters/packed/pack",
                AS_WRITTEN,
                projected=projected.table,
                mask_words=projected.mask_words,
                partners=partners,
                span=span,
                words=words,
                digit_bits=digit_bits,
                places=math.ceil(_heaviest(weights).bit_length() / digit_bits),
                part=next(parts),
                # Counting is a quarter faster when each root's blocks lie together.
                ordered=work.engine.has.fast_sorts,
            )
        work.drop(projected.table)
    assert bits and words
    work.drop(partners)
    return Bits.of(work, 2, bits, words)


def carry(work: Workspace, bits: Bits, level: Level, candidates: Candidates) -> Bits:
    """The bits of L_k from those of L_(k-1)."""
    carried = None
    for span in bits.slices:
        carried = work.extend(
            carried,
            f"bits{level.k}",
            "mining/counters/packed/carry",
            AS_WRITTEN,
            k=level.k,
            level=level.table,
            candidates=_all_of(candidates),
            bits=bits,
            span=span,
        )
    assert carried
    work.drop(bits.table)
    return Bits.of(work, level.k, carried, bits.words)


def _all_of(candidates: Candidates) -> Table | None:
    return None if candidates.span else candidates.table


def _layout(weights: list[tuple[int, float]], words: int | None) -> tuple[int, int]:
    """The bits of a weight's digit and the words of a block that make the counting join cheapest.

    Small digits need fewer bits but more places, each with blocks of its own. Wide blocks need
    fewer joins but more padding.
    """

    def cost(digit_bits: int, words: int) -> float:
        blocks = (math.ceil(bits / WORD_BITS / words) for bits in needed[digit_bits])
        return sum(blocks) * (words + tuning.WORDS_PER_JOIN)

    needed = {digit_bits: _bits_needed(weights, digit_bits) for digit_bits in tuning.DIGIT_BITS}
    choices = itertools.product(needed, [words] if words else tuning.BLOCK_WORDS)
    return min(choices, key=lambda choice: cost(*choice))


def _bits_needed(weights: list[tuple[int, float]], digit_bits: int) -> list[float]:
    """The bits that these rows take in each place."""
    return [
        sum(rows * (weight >> shift & (1 << digit_bits) - 1) for weight, rows in weights)
        for shift in range(0, _heaviest(weights).bit_length(), digit_bits)
    ]


def _heaviest(weights: list[tuple[int, float]]) -> int:
    return max((weight for weight, _ in weights), default=1)
