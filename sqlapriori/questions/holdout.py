"""The holdout test: hide each item of a new basket in turn, and see whether it is offered.

No basket is copied for each of its items. What the whole basket is offered is found once, and
each turn takes off what came from the item that it hides.
"""

from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.questions import carts
from sqlapriori.questions.methods import ByPairs, ByRules
from sqlapriori.questions.naming import meant
from sqlapriori.store.layout import Stored
from sqlapriori.store.offers import Offering
from sqlapriori.store.record import Run
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Table, Workspace
from sqlapriori.workspace.items import find_items
from sqlapriori.workspace.lines import Lines

MOST_TURNS = 20


class Holdout:
    def __init__(self, store: Store, run: Run, k: int) -> None:
        self._work = work = Workspace(store.engine)
        self._k = k
        # An ancestor cannot be the hidden item, so it would only take up a place.
        offering = Offering(Stored.of(store.name, run.options), run.shape, k, sold_only=True)
        self._stored = offering.stored
        self._excluded = meant(store, run.options, run.options.exclude, None)
        self._codes = work.table("codes", "questions/batch/codes", offering=offering)
        self._rules = ByRules(work, offering, self._codes)
        self._pairs = ByPairs(work, offering, self._codes)
        # The baskets seen so far, and those of them that cannot be tested.
        self.selected = self.mined = self.in_no_group = 0

    def scores(self, lines: Lines, mined: Lines | None) -> Table:
        work, scores = self._work, None
        lines = carts.grouped(work, lines, self._stored)
        values = {
            "mined": mined and carts.grouped(work, mined, self._stored),
            "dictionary": carts.dictionary(work, lines, self._codes, self._stored),
            "left_out": find_items(work, lines.relation, False, self._excluded, None),
        }
        flags = {"weight": lines.weighted, "segment": lines.grouped}
        for some_lines, key_slice in carts.slices(
            work, lines, [name for name in flags if flags[name]]
        ):
            scores = self._with_slice(scores, lines=some_lines, slice=key_slice, **values)
        assert scores
        return scores

    def _with_slice(self, scores: Table | None, **given: object) -> Table:
        work = self._work
        values = given | {"codes": self._codes, "k": self._k, "most_turns": MOST_TURNS}
        tables = {}
        for step in ("baskets", "members", "held", "sizes"):
            tables[step] = values[step] = work.table(
                step, f"questions/evaluate/{step}", AS_WRITTEN, **values
            )
        selected, mined, in_no_group = map(int, work.row("questions/evaluate/left_out", **values))
        self.selected += selected
        self.mined += mined
        self.in_no_group += in_no_group
        hits = {
            "rules": self._by_rules(tables["baskets"], values),
            "pairs": self._by_pairs(tables["baskets"], values),
        }
        scores = work.extend(scores, "scores", "questions/evaluate/scores", **values, **hits)
        work.drop(*tables.values(), *hits.values())
        return scores

    def _by_rules(self, baskets: Table, values: dict[str, object]) -> Table:
        work, rules, hits = self._work, self._rules, None
        kinds = work.table("kinds", "questions/evaluate/kinds", trie=rules.trie, **values)
        for span in rules.spans(baskets):
            with rules.walked(kinds, span, marks=True) as levels:
                step = {"levels": levels, "leaves": rules.leaves, "span": span, **values}
                offered = work.table("offered", "questions/evaluate/offered", AS_WRITTEN, **step)
            hits = work.extend(
                hits, "hits", "questions/evaluate/rules", AS_WRITTEN, offered=offered, k=self._k
            )
            work.drop(offered)
        work.drop(kinds)
        assert hits
        return hits

    def _by_pairs(self, baskets: Table, values: dict[str, object]) -> Table:
        work, hits = self._work, None
        for span in self._pairs.spans(baskets):
            step = {"pairs": self._pairs.pairs, "span": span, **values}
            step["ancestors"] = self._stored.ancestors
            inside = work.table("inside", "questions/evaluate/inside", AS_WRITTEN, **step)
            hopeful = work.table(
                "hopeful", "questions/evaluate/hopeful", AS_WRITTEN, inside=inside, **step
            )
            hits = work.extend(
                hits, "hits", "questions/evaluate/pairs", AS_WRITTEN, hopeful=hopeful, **step
            )
            work.drop(inside, hopeful)
        assert hits
        return hits
