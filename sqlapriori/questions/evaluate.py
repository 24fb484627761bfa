"""Whether the offers beat the best sellers: which baskets to test on, and what to store."""

from collections.abc import Callable, Mapping

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.kinds import COUNT, TEXT, flag
from sqlapriori.core.progress import Progress
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Engine
from sqlapriori.questions import carts, seen
from sqlapriori.questions.answer import store_answer
from sqlapriori.questions.holdout import Holdout
from sqlapriori.questions.recommend import MOST_OFFERS
from sqlapriori.questions.source import RunSource
from sqlapriori.questions.verdict import CONTENDERS, EVALUATION_COLUMNS, Z, verdict
from sqlapriori.store import layout, suffixes
from sqlapriori.store.record import Run, constants
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines


class Evaluation:
    """`reading` holds the options of `mine` that name the baskets."""

    def __init__(
        self, run: Run, reading: Mapping[str, object], k: int, source: Callable[[], RunSource]
    ) -> None:
        if reading["table"] is None and reading["where"] is None:
            raise UsageError("Name the baskets to test on: give --where, or a --table of them.")
        self._run, self._reading, self._source = run, reading, source
        self._k = min(COUNT.parse("limit", k), MOST_OFFERS)

    def store_in(self, store: Store, progress: Progress) -> Run:
        """Replace `P_evaluation`."""
        store.refuse_to_overwrite(suffixes.EVALUATION, replacing=suffixes.EVALUATION)
        work = Workspace(store.engine)
        with store.engine.snapshot():
            progress.working("Reading the baskets")
            lines, mined = self._lines(work, progress)
            store.engine.tune()
            if mined:
                seen.refuse_unrepeatable(store, self._run, mined)
            progress.working("Hiding items")
            holdout = Holdout(store, self._run, self._k)
            scores = holdout.scores(lines, mined)
            if mined and holdout.mined and seen.are_as_mined(store, self._run, mined, lines):
                # The others are all that the run counted, so these have been added since.
                holdout = Holdout(store, self._run, self._k)
                scores = holdout.scores(lines, None)
        values = {"scores": scores, "methods": CONTENDERS}
        outcomes = work.rows("questions/evaluate/outcomes", **values)
        notes = self._notes(holdout, sum(int(row[-1]) for row in outcomes))
        said = {"verdict": verdict(outcomes, self._k), "notes": notes}
        by = self._run.shape.by_beside(EVALUATION_COLUMNS)
        values |= {"groups": store.name("_groups"), "by": by, "k": self._k, "z": Z}
        definitions = [
            constants(store, "_verdict", {"verdict": "TEXT", "notes": "TEXT[]"}, [said]),
            layout.table(store, "evaluation", "questions/evaluate/evaluation", **values),
        ]
        progress.working("Storing the evaluation")
        return store_answer(store, definitions, suffixes.EVALUATION)

    def _lines(self, work: Workspace, progress: Progress) -> tuple[Lines, Lines | None]:
        """The lines to test on and, if they are from the run's own source, those that it mined."""
        given = {name: value for name, value in self._reading.items() if value is not None}
        table, where = given.pop("table", None), given.pop("where", None)
        if table is not None and not self._is_source(work.engine, str(table)):
            other = carts.read(
                work, self._run.options, None, self._reading, progress, weighted=True
            )
            return other.lines, None
        for name in given:
            raise UsageError(f"{flag(name)} is for a --table other than the run's. Leave it out.")
        source, condition = self._source(), None if where is None else TEXT.parse("where", where)
        # The ancestors are those that the result has stored.
        return source.lines_where(work, condition, taxonomy=None), source.lines(work, taxonomy=None)

    def _is_source(self, engine: Engine, table: str) -> bool:
        own, other = (
            name and (engine.find_source(Name(name)) or engine.find_source(engine.parse_name(name)))
            for name in (self._run.options.table, table)
        )
        return bool(own) and own == other

    def _notes(self, holdout: Holdout, tested: int) -> list[str]:
        """What was left out. If that is everything, an error."""
        if not holdout.selected:
            given = " and ".join(flag(name) for name in ("table", "where") if self._reading[name])
            raise SqlAprioriError(f"There are no baskets to test on: {given} selects none.")
        reasons = {
            "the run mined them": holdout.mined,
            f"the run had none with their {self._run.options.by}": holdout.in_no_group,
        }
        reasons["they have fewer than two items"] = (
            holdout.selected - tested - sum(reasons.values())
        )
        notes = [f"Baskets left out because {why}: {n:,}." for why, n in reasons.items() if n]
        if not tested:
            way_out = ["Mine some with run --where, and evaluate the others."] * bool(holdout.mined)
            raise SqlAprioriError(" ".join(["No baskets are left to test on.", *notes, *way_out]))
        if not self._run.rule_count:
            notes.append("The result has no rules, so that method offers nothing.")
        return notes
