"""The two ways to rank offers, for many baskets at once.

Joining baskets to rules by an item would pair each basket with most rules. Instead the rules'
left sides form a prefix tree, and all baskets walk down it together, one depth a statement.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.store.offers import Offering
from sqlapriori.workspace import Table, Workspace

Span = tuple[int, int] | None

_BYTES_PER_BASKET = 200
_BYTES_PER_OFFER = 48
# Even with memory to spare: beyond this, a larger slice only costs page faults.
LARGEST_SLICE = 1_000_000_000


class Method:
    # What the numbers in a ranking's column `offer` stand for.
    offers: Table
    # The codes that make a difference to a basket's ranking.
    codes: Table
    offers_per_basket: float
    # Into how many more parts to cut the largest slice.
    finer = 1

    def __init__(self, work: Workspace, offering: Offering) -> None:
        self.work = work
        self.offering = offering

    def spans(self, baskets: Table) -> list[Span]:
        """Ranges of the baskets' numbers, few enough in each for their offers to fit."""
        size = baskets.rows * (_BYTES_PER_BASKET + self.offers_per_basket * _BYTES_PER_OFFER)
        return self.work.spans_to_fit(1, baskets.rows + 1, size, LARGEST_SLICE / self.finer)


class ByRules(Method):
    def __init__(self, work: Workspace, offering: Offering, codes: Table) -> None:
        super().__init__(work, offering)
        self.offers = work.table("offers", "questions/batch/offers", offering=offering)
        values = {"offers": self.offers, "codes": codes, "stored": offering.stored}
        self.trie = values["trie"] = work.table("trie", "questions/batch/trie", **values)
        self.leaves = values["leaves"] = work.table("leaves", "questions/batch/leaves", **values)
        self.codes = work.table("codes", "questions/batch/used_codes", **values)
        depth, offers = work.row("questions/batch/extent", **values)
        self._depth, self.offers_per_basket = int(depth), float(offers)

    @contextmanager
    def walked(self, kinds: Table, span: Span, *, marks: bool = False) -> Iterator[list[Table]]:
        """The nodes that the baskets reach, a table for each depth."""
        levels: list[Table] = []
        while len(levels) < self._depth and (not levels or levels[-1].rows):
            levels.append(
                self.work.table(
                    "reached",
                    "questions/batch/walk",
                    AS_WRITTEN,
                    reached=levels[-1] if levels else None,
                    depth=len(levels) + 1,
                    kinds=kinds,
                    span=span,
                    trie=self.trie,
                    marks=marks,
                )
            )
        yield levels
        self.work.drop(*levels)

    def rank(self, ranked: Table | None, kinds: Table, span: Span, **values: object) -> Table:
        values |= {"kinds": kinds, "span": span, "leaves": self.leaves, "offering": self.offering}
        with self.walked(kinds, span) as levels:
            return self.work.extend(
                ranked, "ranked", "questions/batch/rank", AS_WRITTEN, levels=levels, **values
            )


class ByPairs(Method):
    # Nearly every row is a group of its own, which is quick only in a small hash table.
    finer = 10

    def __init__(self, work: Workspace, offering: Offering, codes: Table) -> None:
        super().__init__(work, offering)
        self.offers = self.codes = codes
        values = {"codes": codes, "stored": offering.stored}
        self.pairs = work.table("pairs", "questions/batch/pairs", **values)
        (partners,) = work.row("questions/batch/pairs_extent", pairs=self.pairs, **values)
        self.offers_per_basket = float(partners) + min(offering.filled, codes.rows)

    def rank(self, ranked: Table | None, kinds: Table, span: Span, **values: object) -> Table:
        values |= {"pairs": self.pairs, "codes": self.codes, "offering": self.offering}
        return self.work.extend(
            ranked,
            "ranked",
            "questions/batch/rank_pairs",
            AS_WRITTEN,
            kinds=kinds,
            span=span,
            **values,
        )
