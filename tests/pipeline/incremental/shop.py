"""A table that grows night by night, and the check that a run on it stored a full run's result."""

from collections import defaultdict

from tests import oracle

COLUMNS = {"tid": "INTEGER", "item": "TEXT", "day": "INTEGER", "store": "TEXT", "w": "INTEGER"}
PUBLIC = ("items", "itemsets", "closed", "maximal", "generators", "negative_border")


class Shop:
    def __init__(self, site, **options):
        self.site, self.rows, self.baskets = site, [], 0
        self.options = {"transaction": "tid", "item": "item", "incremental": "day"} | options

    def sell(self, baskets, day, store="north", weight=1):
        for basket in oracle.baskets(baskets) if isinstance(baskets, str) else baskets:
            self.baskets += 1
            self.rows += [(self.baskets, item, day, store, weight) for item in basket or [None]]

    def run(self, **changes):
        self.site.create("sales", COLUMNS, self.rows)
        return self.site.mine(**self.options | changes)

    def night(self, **changes):
        """Run, and compare with a full run. Gives why it ran in full, or None if it did not."""
        result = self.run(**changes)
        full = self.site.mine(**self.options | changes | {"incremental": None, "into": "full"})
        assert contents(result) == contents(full)
        return why_in_full(result)

    def expected(self, min_count=1, min_support=0.0, max_length=None, by=None, weight=None):
        """The oracle's {(group, itemset): count}."""
        baskets, weights = defaultdict(lambda: defaultdict(list)), {}
        for tid, item, _, store, times in self.rows:
            if tid is not None:
                baskets[store if by else None][tid].append(item)
                weights[tid] = times if weight else 1
        return {
            (group, itemset): count
            for group, own in baskets.items()
            for data in [[items for tid, items in own.items() for _ in range(weights[tid])]]
            for itemset, count in oracle.itemsets(data, min_count, min_support, max_length).items()
        }


def why_in_full(result):
    notes = [note for note in result.notes if note.startswith("Ran in full")]
    assert result.summary()["incremental"] is (not notes)
    return notes[0] if notes else None


def contents(result):
    """Every public table, and what the run says of itself."""
    options = result.run.options
    names = [*PUBLIC, *(["groups"] if options.by else [])]
    names += ["rules", "findings"] if options.rules else []
    found = {name: sorted(map(repr, getattr(result, name))) for name in names}
    notes = [note for note in result.notes if not note.startswith("Ran in full")]
    run = result.run
    return found, notes, run.transactions, run.min_count, run.itemset_count, run.rows_ignored
