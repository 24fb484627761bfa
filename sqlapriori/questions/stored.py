"""A stored result, to be read."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import asdict
from typing import Any

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.kinds import COUNT
from sqlapriori.core.progress import Pass
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Database, Resources, Row
from sqlapriori.questions.compared import Compared
from sqlapriori.questions.naming import listed
from sqlapriori.questions.query import BY_RANK, Holding, Order
from sqlapriori.questions.resources import overridden, resources_with
from sqlapriori.questions.table import ResultTable
from sqlapriori.questions.verdict import EVALUATION_COLUMNS
from sqlapriori.store import layout
from sqlapriori.store.offers import USUAL_LIMIT
from sqlapriori.store.record import Run, read_passes
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Workspace

_BY_COUNT = (("count", True), ("length", False), ("items", False))
_BY_EVIDENCE = (("p_value", False), ("antecedent", False), ("consequent", False))
_BY_LIFT = (
    ("lift", True),
    ("confidence", True),
    ("count", True),
    ("antecedent", False),
    ("consequent", False),
)


class StoredResult:
    """The tables of one run. It holds no rows and no lock: each read goes to the database."""

    def __init__(
        self, database: Database, prefix: Name, run: Run, resources: Resources | None = None
    ) -> None:
        self.database = database
        self._prefix = prefix
        self.run = run
        # They bind every read, unless a call gives its own.
        self.resources = resources or Resources()
        self._held: Store | None = None

    @property
    def prefix(self) -> str:
        """The P of the tables' names."""
        return self._prefix.last

    @property
    def transactions(self) -> int:
        """N, the number of baskets."""
        return self.run.transactions

    @property
    def min_count(self) -> int:
        """The threshold that applied, in baskets. With `by`, the lowest of any group."""
        return self.run.min_count

    @property
    def notes(self) -> list[str]:
        """What the run has to report: ignored rows, a length limit that bit, why it is empty."""
        return [*self.run.notes, *self.run.rule_notes]

    @property
    def passes(self) -> list[Pass]:
        with self.open() as store:
            return read_passes(store)

    @property
    def rules(self) -> ResultTable:
        """The rules, highest lift first."""
        self._require_rules()
        return self._table("rules", _BY_LIFT)

    @property
    def findings(self) -> ResultTable:
        """The rules worth reading first, by `rank` within each group."""
        self._require_rules()
        if not self.has_findings:
            raise SqlAprioriError(
                f"The result {self.prefix!r} was stored without findings. "
                "Add them with: sqlapriori derive-rules"
            )
        return self._table("findings", (("rank", False), ("count", True)))

    @property
    def has_findings(self) -> bool:
        return f"{self.prefix}_findings".lower() in map(str.lower, self.run.tables)

    @property
    def itemsets(self) -> ResultTable:
        """The frequent itemsets, commonest first."""
        return self._table("itemsets", _BY_COUNT)

    @property
    def closed(self) -> ResultTable:
        """The itemsets that have no superset with the same count."""
        return self._table("closed", _BY_COUNT)

    @property
    def maximal(self) -> ResultTable:
        """The itemsets that have no frequent superset: the positive border."""
        return self._table("maximal", _BY_COUNT)

    @property
    def generators(self) -> ResultTable:
        """The itemsets that have no subset with the same count."""
        return self._table("generators", _BY_COUNT)

    @property
    def negative_border(self) -> ResultTable:
        """The infrequent itemsets whose proper subsets are all frequent."""
        by = self.run.options.by
        return self._derived("negative_border", (*_BY_COUNT[1:], *([(by, False)] if by else [])))

    def cross_sell(
        self, items: object = None, *, limit: int | None = USUAL_LIMIT, **resources: Any
    ) -> ResultTable:
        """The partners of these items (or labels), or of every item, ranked by cosine.

        `limit` is the most partners for an item in a group; None gives them all.
        """
        table = self._derived("cross_sell", BY_RANK, resources_with(resources))
        if wanted := () if items is None else listed(items, "cross_sell()"):
            table = table.holding(Holding(("item",), wanted, "cross-sell"))
        elif items is not None:
            table = table.head(0)
        return table if limit is None else table.where("rank", "<=", COUNT.parse("limit", limit))

    @property
    def items(self) -> ResultTable:
        """Every item, frequent or not, commonest first."""
        return self._table("items", (("count", True), ("item", False)))

    @property
    def groups(self) -> ResultTable:
        """With `by`: each group's N, minimum count and number of itemsets."""
        if not self.run.options.by:
            raise SqlAprioriError(f"The result {self.prefix!r} was mined without --by.")
        return self._table("groups", ())

    @property
    def recommendations(self) -> ResultTable:
        """What `recommend(table=...)` stored last, by basket and rank."""
        with self.open() as store:
            if "recommendations" not in store.owned():
                raise SqlAprioriError(
                    f"The result {self.prefix!r} has no stored recommendations. "
                    "Make them with: sqlapriori recommend --table BASKETS"
                )
        return ResultTable(self.open, self.run, "recommendations", BY_RANK)

    @property
    def has_evaluation(self) -> bool:
        with self.open() as store:
            return "_verdict" in store.owned()

    @property
    def evaluation(self) -> ResultTable:
        """What `evaluate` stored last: a row for each method in each group."""
        self._evaluated()
        by = self.run.shape.by_beside(EVALUATION_COLUMNS)
        order = (*([(by.last, False)] if by else []), ("method", True))
        return ResultTable(self.open, self.run, "evaluation", order)

    @property
    def verdict(self) -> str:
        """Which method won the last evaluation, over all groups, or that none did."""
        return str(self._evaluated()[0])

    @property
    def evaluation_notes(self) -> list[str]:
        """The baskets that the last evaluation left out."""
        return list(self._evaluated()[1])

    @property
    def has_comparison(self) -> bool:
        with self.open() as store:
            return "_comparison" in store.owned()

    @property
    def comparison(self) -> ResultTable:
        """What `compare` stored last, the surest changes first."""
        self._require_comparison()
        return self._table("comparison", _BY_EVIDENCE)

    @property
    def compared(self) -> Compared:
        """The two sets of baskets behind `comparison`."""
        self._require_comparison()
        with self.open() as store:
            return Compared.of(Workspace(store.engine), store.name("_compared"))

    def summary(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "prefix": self.prefix,
            "transactions": self.transactions,
            "min_count": self.min_count,
            "min_support": self.run.options.min_support,
            "min_confidence": self.run.options.min_confidence,
            "max_length": self.run.options.max_length,
            "itemsets": self.run.itemset_count,
            "rules": self.run.rule_count,
            "rows_ignored": self.run.rows_ignored,
            "incremental": self.run.incremental,
            "seconds": self.run.seconds,
            "tables": list(self.run.tables),
            "passes": [asdict(done) for done in self.passes],
            "notes": self.notes,
        }

    def open(
        self, *, write: bool = False, resources: Resources | None = None
    ) -> AbstractContextManager[Store]:
        """Connect, and make sure that the stored tables are still this run's."""
        if self._held and not write:
            return nullcontext(self._held)
        return self._open_in(self.database, write, resources)

    @contextmanager
    def held(self) -> Iterator[Store]:
        """Within this, reads share one connection and its limits, and must not overlap."""
        before = self._held
        with self.open() as self._held:
            try:
                yield self._held
            finally:
                self._held = before

    @contextmanager
    def _open_in(
        self, place: Database, write: bool, resources: Resources | None
    ) -> Iterator[Store]:
        with place.connect(write=write, resources=overridden(self.resources, resources)) as engine:
            store = Store(engine, engine.place_result(self._prefix))
            if not self.run.is_stored_in(store):
                raise SqlAprioriError(
                    f"The result {self.prefix!r} has been replaced by a later run, or dropped. "
                    "Use sqlapriori.load to read what is there now."
                )
            yield store

    def _table(self, suffix: str, order: tuple[tuple[str, bool], ...]) -> ResultTable:
        by = self.run.options.by
        return ResultTable(self.open, self.run, suffix, (*order, (by, False)) if by else order)

    def _derived(
        self, suffix: str, order: Order, resources: Resources | None = None
    ) -> ResultTable:
        def afresh(store: Store) -> Name:
            select = layout.derived(store, self.run.options, self.run.shape, suffix, store.name)
            return store.engine.create_scratch_view(suffix, select)

        compute = afresh if self.run.format_version == 1 else None
        return ResultTable(self._opener(resources), self.run, suffix, order, compute)

    def _opener(self, given: Resources | None) -> Callable[..., AbstractContextManager[Store]]:
        """How a table connects that was asked for with resources of its own."""
        usual = given or Resources()
        return lambda resources=None: self.open(resources=overridden(usual, resources))

    def _evaluated(self) -> Row:
        with self.open() as store:
            if "_verdict" not in store.owned():
                raise SqlAprioriError(
                    f"The result {self.prefix!r} has no stored evaluation. "
                    "Make one with: sqlapriori evaluate --where CONDITION"
                )
            return Workspace(store.engine).row("store/copy", table=store.name("_verdict"))

    def _require_rules(self) -> None:
        if not self.run.options.rules:
            raise SqlAprioriError(
                f"The result {self.prefix!r} was mined without rules. Add them with derive-rules."
            )

    def _require_comparison(self) -> None:
        if not self.has_comparison:
            raise SqlAprioriError(
                f"The result {self.prefix!r} has no stored comparison. "
                "Make one with: sqlapriori compare --where CONDITION --against CONDITION"
            )

    def _repr_html_(self) -> str:
        from sqlapriori.questions.html.notebook import result_html

        return result_html(self)

    def __repr__(self) -> str:
        run = self.run
        return (
            f"<sqlapriori result {self.prefix!r}: {run.transactions:,} baskets, "
            f"{run.itemset_count:,} itemsets, {run.rule_count:,} rules>"
        )
