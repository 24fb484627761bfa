"""A stored result, as Python sees it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from sqlapriori import pipeline
from sqlapriori.core.errors import UsageError
from sqlapriori.core.options import RESOURCE_OPTIONS, RULE_OPTIONS
from sqlapriori.core.progress import Progress
from sqlapriori.core.templates import Name
from sqlapriori.engines import database
from sqlapriori.engines.base import Database, Resources
from sqlapriori.questions import baskets
from sqlapriori.questions.carts import READING_OPTIONS
from sqlapriori.questions.compare import store_comparison
from sqlapriori.questions.evaluate import Evaluation
from sqlapriori.questions.naming import key_names, listed, meant
from sqlapriori.questions.query import BY_RANK
from sqlapriori.questions.recommend import Recommender
from sqlapriori.questions.resources import overridden, resources_with
from sqlapriori.questions.source import RunSource
from sqlapriori.questions.stored import StoredResult
from sqlapriori.questions.table import ResultTable
from sqlapriori.store.offers import USUAL_LIMIT
from sqlapriori.store.record import Run
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Workspace


class Result(StoredResult):
    """A stored result, with a method for each command."""

    def __init__(
        self,
        database: Database,
        prefix: Name,
        run: Run,
        resources: Resources | None = None,
        source: tuple[Database, object] | None = None,
    ) -> None:
        super().__init__(database, prefix, run, resources)
        # The database and the data that `mine` was given. A loaded result has neither.
        self._source = source
        self._lookups = run.options.join

    def recommend(
        self,
        items: object = None,
        *,
        limit: int | None = None,
        method: str = "rules",
        exclude: object = None,
        table: str | None = None,
        where: str | None = None,
        transaction: str | Iterable[str] | None = None,
        item: str | Iterable[str] | None = None,
        layout: str | None = None,
        item_separator: str | None = None,
        source_db: object = None,
        progress: Progress | None = None,
        **resources: Any,
    ) -> ResultTable:
        """Items to add to a basket. `limit` is the most for a basket in a group.

        The method `rules` ranks each item by its best rule with lift above 1, by confidence and
        then lift. `pairs` ranks by the sum of an item's cosines with the basket's, and fills a
        short list with best sellers. Neither offers the items (or labels) in `exclude`.

        `items` is one basket's items (or labels), a list of baskets, or a data frame of them.
        `table` names a table of baskets instead, and stores `P_recommendations`. The keywords
        after it mean what they do in `mine`. `source_db` is the database with that table, if the
        result is stored apart from it.
        """
        reading = {name: value for name, value in locals().items() if name in READING_OPTIONS}
        if (items is None) == (table is None):
            raise UsageError("Give either the items of one basket, or a --table of baskets.")
        recommender = Recommender.checked(self._with_frames(self.run), method, limit, exclude)
        limits = resources_with(resources)
        if method == "rules":
            self._require_rules()
        if table is None:
            offers = recommender.for_python(items, reading)
            advice = ResultTable(self._opener(limits), self.run, "recommend", BY_RANK, offers)
            return advice.where("rank", "<=", recommender.limit) if limit else advice
        with self._open_in(self._beside_source(source_db), True, limits) as store:
            self.run = recommender.store_for_table(store, reading, progress or Progress())
        return self.recommendations

    def evaluate(
        self,
        where: str | None = None,
        *,
        table: str | None = None,
        limit: int = USUAL_LIMIT,
        transaction: str | Iterable[str] | None = None,
        item: str | Iterable[str] | None = None,
        layout: str | None = None,
        item_separator: str | None = None,
        source_db: object = None,
        progress: Progress | None = None,
        **resources: Any,
    ) -> ResultTable:
        """Test whether hidden items of new baskets are among the first `limit` offers.

        `where` takes the place of the run's, on its source as it is now; `table` names other
        baskets, read as in `recommend`. Stores `P_evaluation`. See also `verdict`.
        """
        reading = {name: value for name, value in locals().items() if name in READING_OPTIONS}
        test = Evaluation(self._with_frames(self.run), reading, limit, self._run_source)
        self._require_rules()
        with self._open_in(
            self._beside_source(source_db), True, resources_with(resources)
        ) as store:
            self.run = test.store_in(store, progress or Progress())
        return self.evaluation

    def baskets(self, items: object, *, source_db: object = None, **resources: Any) -> ResultTable:
        """The baskets that hold all these items (or labels), by the source's own ids.

        The source is read again, as it is now. `source_db` is its database, if the result is
        stored apart from it.
        """
        if not (names := listed(items, "baskets()")):
            raise UsageError("Name at least one item.")
        limits = overridden(self.resources, resources_with(resources))
        with self.open(resources=limits) as store:
            wanted = [meant(store, self.run.options, [name], "baskets") for name in names]
        source = self._run_source()
        place = self._beside_source(None).sources if source_db is None else database(source_db)

        @contextmanager
        def open_source(resources: Resources | None = None) -> Iterator[Store]:
            with place.connect(resources=overridden(limits, resources)) as engine:
                yield Store(engine, self._prefix)

        def holding(store: Store) -> Name:
            return baskets.holding(Workspace(store.engine), source, wanted)

        keys = (self.run.options.by, *map(str, key_names(self.run.options).values()))
        order = tuple((key, False) for key in keys if key)
        return ResultTable(open_source, self.run, "baskets", order, holding)

    def compare(
        self,
        where: str | None = None,
        against: str | None = None,
        *,
        source_db: object = None,
        progress: Progress | None = None,
        **resources: Any,
    ) -> ResultTable:
        """Recount every rule in two sets of baskets, and store `P_comparison`.

        Each condition takes the place of the run's `where`, on its source as it is now. With no
        `where`, the first set is chosen by the run's own.
        """
        self._require_rules()
        source, limits = self._run_source(), resources_with(resources)
        with self._open_in(self._beside_source(source_db), True, limits) as store:
            self.run = store_comparison(store, source, where, against, progress or Progress())
        return self.comparison

    def derive_rules(self, *, progress: Progress | None = None, **options: Any) -> Self:
        """Replace the stored rules with new ones, made from the stored itemsets alone.

        Takes the rule options of `mine`, and `memory_limit`, `threads` and `temp_dir`.
        A rule option that is not given keeps its value, and None restores its default.
        """
        if unknown := sorted(set(options) - {*RULE_OPTIONS, *RESOURCE_OPTIONS}):
            raise UsageError(
                f"derive_rules does not take {', '.join(unknown)}. "
                f"It takes: {', '.join(RULE_OPTIONS + RESOURCE_OPTIONS)}."
            )
        limits = {name: options.get(name) for name in RESOURCE_OPTIONS}
        resources = resources_with(limits)
        changes = {name: options[name] for name in RULE_OPTIONS if name in options}
        with self.open(write=True, resources=resources) as store:
            self.run = pipeline.derive_rules(store, self.run, changes, progress or Progress())
        return self

    def report(self, path: str | os.PathLike[str] = "report.html", **resources: Any) -> None:
        """Write one HTML file, with charts and a searchable rule table, that works offline."""
        from sqlapriori.report import write_report

        limits = overridden(self.resources, resources_with(resources))
        write_report(StoredResult(self.database, self._prefix, self.run, limits), Path(path))

    def _with_frames(self, run: Run) -> Run:
        """The run with the frames that it joined, of which the stored one has only the names."""
        known = run.options.join == self._lookups
        return replace(run, options=replace(run.options, join=self._lookups)) if known else run

    def _run_source(self) -> RunSource:
        return RunSource.of(self._with_frames(self.run), self._source[1] if self._source else None)

    def _beside_source(self, source_db: object) -> Database:
        """A database that reads the source's tables and writes this result's."""
        if source_db is None:
            return self._source[0] if self._source else self.database
        home = self.database.file
        if not home:
            raise UsageError("--source-db is for a result in a DuckDB file, stored by --output-db.")
        same = (
            isinstance(source_db, str | os.PathLike) and Path(source_db).resolve() == home.resolve()
        )
        return self.database if same else database(source_db, home)
