"""Recommend items for one basket, or for many at once: a table, a data frame or a list."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

from sqlapriori.core.errors import UsageError
from sqlapriori.core.kinds import COUNT, flag, many, one_of
from sqlapriori.core.progress import Progress
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.questions import carts
from sqlapriori.questions.answer import store_answer
from sqlapriori.questions.methods import ByPairs, ByRules
from sqlapriori.questions.naming import is_collection, key_names, listed, meant, spelled
from sqlapriori.sources import Source
from sqlapriori.sources.frames import is_frame
from sqlapriori.sources.reads import refuse_own_tables
from sqlapriori.store import layout, suffixes
from sqlapriori.store.offers import Offering, recommendation_relations
from sqlapriori.store.record import Run
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Table, Workspace

MOST_OFFERS = 2**30
METHODS = ("rules", "pairs")
_SCORE_COLUMNS = ("rank", "item", "label", "score")


@dataclass(frozen=True)
class Recommender:
    run: Run
    method: str
    limit: int | None
    exclude: tuple[object, ...]

    @classmethod
    def checked(cls, run: Run, method: str, limit: int | None, exclude: object) -> Self:
        return cls(
            run,
            one_of(METHODS).parse("method", method),
            None if limit is None else min(COUNT.parse("limit", limit), MOST_OFFERS),
            () if exclude is None else listed(exclude, "exclude"),
        )

    def for_python(self, given: object, reading: Mapping[str, object]) -> Callable[[Store], Name]:
        """How to work out the offers for one basket, a frame of baskets or a list of them."""
        # The rows are worked out at each read, and a stream would be empty at the second.
        data = given.read_all() if hasattr(type(given), "read_all") else given  # type: ignore[attr-defined]
        if is_frame(data):
            return lambda store: self._for_baskets(store, data, reading)
        baskets = list(data.values()) if isinstance(data, Mapping) else None
        members = many(data)
        if any(map(is_collection, baskets or members)):
            return lambda store: self._for_baskets(store, baskets or members, reading)
        if unused := [name for name, value in reading.items() if value is not None]:
            raise UsageError(f"{flag(unused[0])} describes a --table of baskets. Leave it out.")
        return lambda store: self._for_basket(store, members)

    def _for_basket(self, store: Store, items: tuple[object, ...]) -> Name:
        """A view of its offers, not yet cut to the limit."""
        offering = self._offering(store)
        # An item that the run never saw may still have ancestors.
        unseen = spelled(store, items) if self.run.options.taxonomy else ()
        names = [*meant(store, self.run.options, items, None), *unseen]
        template = f"questions/basket/{self.method}"
        return Workspace(store.engine).view("advice", template, names=names, offering=offering)

    def _for_baskets(self, store: Store, data: object, reading: Mapping[str, object]) -> Name:
        """A view of the offers for each basket. `reading` holds options of `mine`."""
        work = Workspace(store.engine)
        source = carts.read(work, self.run.options, data, reading, Progress())
        return work.view(
            "advice",
            "questions/batch/recommendations",
            stored=layout.Stored.of(store.name, self.run.options),
            **self._ranking(store, source),
        )

    def store_for_table(
        self, store: Store, reading: Mapping[str, object], progress: Progress
    ) -> Run:
        """Replace `P_recommendations`."""
        store.refuse_to_overwrite(suffixes.RECOMMENDATIONS, replacing=suffixes.RECOMMENDATIONS)
        with store.engine.snapshot():
            progress.working("Reading the baskets")
            source = carts.read(Workspace(store.engine), self.run.options, None, reading, progress)
            refuse_own_tables(source.reads, store, suffixes.RECOMMENDATIONS)
            store.engine.tune()
            progress.working(f"Matching {self.method}")
            ranking = self._ranking(store, source)
        progress.working("Storing the recommendations")
        definitions = recommendation_relations(store, self.run.options, ranking)
        return store_answer(store, definitions, suffixes.RECOMMENDATIONS)

    def _offering(self, store: Store) -> Offering:
        options = self.run.options
        excluded = meant(store, options, self.exclude, None)
        return Offering(layout.Stored.of(store.name, options), self.run.shape, self.limit, excluded)

    def _ranking(self, store: Store, source: Source) -> dict[str, object]:
        """What the view of the recommendations is made from."""
        work = Workspace(store.engine)
        offering = self._offering(store)
        codes = work.table("codes", "questions/batch/codes", offering=offering)
        method = (ByRules if self.method == "rules" else ByPairs)(work, offering, codes)
        lines = carts.grouped(work, source.lines, offering.stored)
        dictionary = carts.dictionary(work, lines, method.codes, offering.stored)
        ranked: Table | None = None
        for some_lines, key_slice in carts.slices(work, lines):
            values = {"lines": some_lines, "slice": key_slice, "dictionary": dictionary}
            baskets = work.table(
                "baskets",
                "questions/batch/gather",
                AS_WRITTEN,
                fills=self.method == "pairs",
                **values,
            )
            kinds = work.table("kinds", "questions/batch/kinds", baskets=baskets)
            members = work.table(
                "members", "questions/batch/members", baskets=baskets, kinds=kinds, keys=lines.keys
            )
            work.drop(baskets)
            for span in method.spans(kinds):
                ranked = method.rank(ranked, kinds, span, members=members, keys=lines.keys)
            work.drop(kinds, members)
        taken = layout.RECOMMENDATION_COLUMNS if self.method == "rules" else _SCORE_COLUMNS
        return {
            "method": self.method,
            "ranked": ranked,
            "offers": method.offers,
            "shape": self.run.shape,
            "keys": key_names(source.options, taken),
        }
