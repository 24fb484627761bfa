"""The algorithms of Agrawal and Srikant (1994), which count against rows of (basket, item)."""

from collections.abc import Iterator
from functools import cached_property

from sqlapriori.core.templates import Name
from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.mining import tuning
from sqlapriori.mining.candidates import Candidates
from sqlapriori.mining.counters.base import Counter
from sqlapriori.mining.encode.trim import Form, trim
from sqlapriori.mining.level import Counts, Level, Span
from sqlapriori.workspace import Table


class RowWise(Counter):
    """What the five share: the transactions table, read a range of baskets at a time."""

    _baskets = 0
    # A row for each candidate in each basket, if the algorithm keeps them between passes.
    _entries: Table | None = None

    def restart(self) -> None:
        self._drop_entries()

    def _drop_entries(self) -> None:
        self.work.drop(self._entries)
        self._entries = None

    @cached_property
    def transactions(self) -> Table:
        lattice = self.lattice
        baskets = trim(lattice, Form())
        self._baskets = baskets.rows
        table = self.work.table(
            "transactions",
            "mining/counters/rowwise/transactions",
            AS_WRITTEN,
            baskets=baskets,
            singles=lattice.singles,
        )
        self.work.drop(baskets)
        return table

    def scan(
        self, into: Table | None, stem: str, template: str, hashed_rows: int, **values: object
    ) -> Table:
        """Run a template on each range of baskets, few enough for its joins to fit in memory."""
        transactions = self.transactions
        size = hashed_rows * tuning.BYTES_PER_HASHED_ROW
        for baskets in self.work.spans_to_fit(0, self._baskets, size, tuning.LARGEST_SCAN):
            into = self.work.extend(
                into,
                stem,
                template,
                AS_WRITTEN,
                transactions=transactions,
                baskets=baskets,
                **values,
            )
        assert into
        return into

    def count_by_scan(self, template: str, k: int, **values: object) -> Table:
        partial = self.scan(
            None, "partial", template, (k - 1) * self.transactions.rows, k=k, **values
        )
        counts = self.total(partial, "n", k, None)
        self.work.drop(partial)
        return counts

    def total(self, rows: Table, amount: str, k: int, span: Span | None) -> Table:
        return self.work.table(
            f"counts{k}", "mining/counters/rowwise/total", rows=rows, amount=Name(amount), span=span
        )

    def extensible(self, level: Level) -> list[Span | None]:
        """Slices of a level whose extensions on the fly fit in memory."""
        _, occurrences = self.work.row("mining/peak", counts=level.table)
        basket_size = self.transactions.rows / max(1, self._baskets)
        bound = min(level.table.rows * self.lattice.width, int(occurrences) * basket_size) / 2
        return self.work.spans_to_fit(*level.ids, bound * tuning.BYTES_PER_HASHED_ROW)


class Apriori(RowWise):
    """Join C_k to k copies of the transactions, and GROUP BY."""

    method = "apriori"

    def count(self, level: Level, slices: Iterator[Candidates]) -> Iterator[Counts]:
        for candidates in slices:
            yield self.count_in_transactions(candidates)

    def count_in_transactions(self, candidates: Candidates) -> Counts:
        counts = self.count_by_scan(
            "mining/counters/rowwise/apriori", candidates.k, candidates=candidates.table
        )
        return Counts(counts, candidates.table.rows, candidates.span)


class Ais(RowWise):
    """Find L_(k-1) in each basket anew, and extend it there by the basket's items."""

    method = "ais"

    def count(self, level: Level, slices: Iterator[Candidates]) -> Iterator[Counts]:
        for span in self.extensible(level):
            counts = self.count_by_scan(
                "mining/counters/rowwise/ais", level.k + 1, level=level.table, span=span
            )
            yield Counts(counts, counts.rows, span)


class KeepsRows(RowWise):
    """Keeps a row for each candidate in each basket, from one pass to the next."""

    def held(self, level: Level) -> Table:
        """A row for each itemset of `level` in each basket."""
        shape = {"k": level.k, "level": level.table}
        if self._entries is None:
            lookups = (level.k - 1) * self.transactions.rows
            return self.scan(
                None, f"held{level.k}", "mining/counters/rowwise/locate", lookups, **shape
            )
        held = self.work.table(
            f"held{level.k}",
            "mining/counters/rowwise/survivors",
            AS_WRITTEN,
            entries=self._entries,
            **shape,
        )
        self._drop_entries()
        return held

    def count_entries(
        self, template: str, hashed_rows: int, k: int, span: Span | None, **values: object
    ) -> Table:
        self._entries = self.scan(
            self._entries, f"entries{k}", template, hashed_rows, k=k, span=span, **values
        )
        return self.total(self._entries, "weight", k, span)


class Tid(KeepsRows):
    """AprioriTid: a basket holds a candidate if it held both its parents in the last pass."""

    method = "tid"

    def count(self, level: Level, slices: Iterator[Candidates]) -> Iterator[Counts]:
        held = None
        for candidates in slices:
            held = held or self.held(level)
            counts = self.count_entries(
                "mining/counters/rowwise/tid",
                held.rows,
                candidates.k,
                candidates.span,
                held=held,
                candidates=candidates.table,
            )
            yield Counts(counts, candidates.table.rows, candidates.span)
        self.work.drop(held)


class Setm(KeepsRows):
    """Extend the itemsets that each basket held in the last pass by the basket's items."""

    method = "setm"

    def count(self, level: Level, slices: Iterator[Candidates]) -> Iterator[Counts]:
        held = self.held(level)
        for span in self.extensible(level):
            counts = self.count_entries(
                "mining/counters/rowwise/setm", self.transactions.rows, level.k + 1, span, held=held
            )
            yield Counts(counts, counts.rows, span)
        self.work.drop(held)


class Hybrid(Apriori, Tid):
    """AprioriHybrid: Apriori until Tid's table would fit in memory and the candidates shrink."""

    _switched = False
    _last_candidates = 0

    def count(self, level: Level, slices: Iterator[Candidates]) -> Iterator[Counts]:
        if self._switched:
            self.method = Tid.method
            yield from Tid.count(self, level, slices)
            return
        candidates, entries = 0, self.lattice.thresholds.transactions
        for counts in Apriori.count(self, level, slices):
            candidates += counts.candidates
            entries += int(self.work.row("mining/peak", counts=counts.table)[1])
            yield counts
        before = self._last_candidates or self.lattice.gathered.tally.eligible_items
        fits = entries * tuning.BYTES_PER_ENTRY <= (self.work.budget or tuning.ASSUMED_MEMORY)
        self._switched = fits and candidates < before
        self._last_candidates = candidates
