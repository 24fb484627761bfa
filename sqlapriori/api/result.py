"""A stored result, as Python sees it."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from sqlapriori import pipeline
from sqlapriori.core.errors import UsageError
from sqlapriori.core.options import RESOURCE_OPTIONS, RULE_OPTIONS, flag, many
from sqlapriori.core.progress import Progress
from sqlapriori.core.templates import Name
from sqlapriori.engines import database
from sqlapriori.engines.base import Database, Resources
from sqlapriori.questions import baskets
from sqlapriori.questions.compare import store_comparison
from sqlapriori.questions.naming import key_names, listed, meant, spelled
from sqlapriori.questions.recommend import store_recommendations
from sqlapriori.questions.resources import overridden, resources_with
from sqlapriori.questions.source import RunSource
from sqlapriori.questions.stored import StoredResult
from sqlapriori.questions.table import ResultTable
from sqlapriori.store.layout import Stored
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
        """Items to add to a basket, ranked by confidence and then lift, each with its best rule.

        Only rules with lift above 1 count. `limit` is the most items for a basket in a group.

        Give `items` (or their labels) for one basket. Give `table` for many: that stores
        `P_recommendations`, and the keywords after it mean what they do in `mine`. `source_db`
        is the database with that table, if the result is stored apart from it.
        """
        source = {
            "table": table,
            "where": where,
            "transaction": transaction,
            "item": item,
            "layout": layout,
            "item_separator": item_separator,
        }
        if (items is None) == (table is None):
            raise UsageError("Give either the items of one basket, or a --table of baskets.")
        if limit is not None and (not isinstance(limit, int) or limit < 1):
            raise UsageError(f"--limit must be a whole number, 1 or more, not {limit!r}.")
        self._require_rules()
        limits = resources_with(resources)
        if table is None:
            if given := [name for name, value in source.items() if value is not None]:
                raise UsageError(f"{flag(given[0])} describes a --table of baskets. Leave it out.")
            advice = self._recommend_for(many(items), limits)
            return advice.where("rank", "<=", limit) if limit else advice
        with self._open_in(self._beside_source(source_db), True, limits) as store:
            self.run = store_recommendations(
                store, self._with_frames(Run.read(store)), source, limit, progress or Progress()
            )
        return self.recommendations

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

        keys = [name.last for name in key_names(self.run.options).values()]
        return self._grouped_first("baskets", keys, holding, open_source)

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

    def _grouped_first(
        self,
        name: str,
        columns: Sequence[str],
        compute: Callable[[Store], Name],
        connect: Callable[..., AbstractContextManager[Store]],
    ) -> ResultTable:
        """Rows that are worked out at each read, in the order of their group and these columns."""
        order = tuple((column, False) for column in (self.run.options.by, *columns) if column)
        return ResultTable(connect, self.run, name, order, compute)

    def _recommend_for(self, items: Sequence[object], limits: Resources) -> ResultTable:
        options = self.run.options

        def ranked(store: Store) -> Name:
            return Workspace(store.engine).view(
                "advice",
                "questions/recommend",
                names=spelled(store, [item for item in items if item is not None]),
                stored=Stored.of(store.name, options),
                shape=self.run.shape,
            )

        return self._grouped_first("recommend", ["rank"], ranked, self._opener(limits))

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
