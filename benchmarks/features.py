"""Time each analyst feature on 10 million rows, against the run that it is best compared with."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

import duckdb

import sqlapriori
from benchmarks.data import DEFAULT_FOLDER, TABLE, Cache, MissingDataError
from benchmarks.markdown import seconds, table, times, verdict
from benchmarks.process import Measurement, measure
from benchmarks.suite import fresh_copy

SUPPORT = 0.001
# On T10.I4.D1M this gives about 10,000 rules.
RECOMMENDING_SUPPORT = 0.0045
# Ancestors are so common that the plain run's support would give many millions of itemsets.
TAXONOMY_SUPPORT = 0.005
# Without groups, this finds about as many itemsets in the journey data as --by store does.
UNGROUPED_COUNT = 20
_TIME_LIMIT = 120

Action = Callable[[Path], object]


def mine(path: Path, **options: Any) -> sqlapriori.Result:
    return sqlapriori.mine(db=path, table=TABLE, transaction="tid", item="item", **options)


def read(name: str, path: Path) -> str:
    return f"{len(getattr(sqlapriori.load(db=path), name).to_arrow()):,} itemsets"


def compare(path: Path) -> None:
    sqlapriori.load(db=path).compare("week < 27", "week >= 27")


def recommend(path: Path) -> None:
    sqlapriori.load(db=path).recommend(table=TABLE)


@dataclass(frozen=True)
class Timed:
    """An action on a copy of a data set, after a run with the options `stored`, if any."""

    source: Path
    tiny: Path
    action: Action
    stored: dict[str, Any] | None = None

    def warm_up(self, folder: Path) -> None:
        mine(fresh_copy(self.tiny, folder), min_support=0.2).itemsets.to_arrow()

    def prepare(self, folder: Path) -> Callable[[], object]:
        path = fresh_copy(self.source, folder)
        if self.stored:
            mine(path, **self.stored)
        return partial(self.action, path)

    def inspect(self, outcome: object) -> dict[str, Any]:
        if not isinstance(outcome, sqlapriori.Result):
            return {"found": outcome or ""}
        run = outcome.run
        rules = f", {run.rule_count:,} rules" if run.options.rules else ""
        return {
            "found": f"{run.itemset_count:,} itemsets{rules}",
            "min_count": run.min_count,
        }


@dataclass(frozen=True)
class Comparison:
    feature: str
    run: Measurement
    against: str
    base: Measurement
    target: float | None = None

    def row(self) -> list[str]:
        ratio = self.run.seconds / self.base.seconds if self.run.done and self.base.done else None
        judged = (
            f"{self.target:g}x: {verdict(ratio <= self.target)}" if self.target and ratio else ""
        )
        return [
            self.feature,
            *_cells(self.run),
            self.against,
            *_cells(self.base),
            times(ratio) if ratio else "",
            judged,
        ]


def _cells(run: Measurement) -> tuple[str, str]:
    if run.done:
        return run.facts["found"], seconds(run.seconds)
    return run.facts.get("error", ""), run.status


@dataclass(frozen=True, eq=False)
class Features:
    data: Cache = field(default_factory=Cache)

    def time(self, action: Action, on: str = "t10-shop", **stored: Any) -> Measurement:
        job = Timed(self.data.get(on).path, self.data.get("tiny").path, action, stored)
        with self.data.scratch() as folder:
            return measure(job, Path(folder), _TIME_LIMIT, repeats=2)

    @cache  # noqa: B019 (there is one, and it lives as long as the program)
    def run(self, on: str = "t10-shop", **options: Any) -> Measurement:
        return self.time(partial(mine, **options), on)

    def against_plain(self, feature: str, run: Measurement) -> Comparison:
        return Comparison(feature, run, "a plain run", self.run(min_support=SUPPORT))

    def commonest(self) -> tuple[str, ...]:
        with duckdb.connect(self.data.get("t10-shop").path, read_only=True) as connection:
            query = f"SELECT item FROM {TABLE} GROUP BY item ORDER BY count(*) DESC, item LIMIT 10"
            return tuple(str(item) for (item,) in connection.execute(query).fetchall())

    def options(self) -> Iterator[Comparison]:
        common = self.commonest()
        for feature, options in {
            "`--exclude`, the 10 commonest items": {"exclude": common},
            "`--consequent`, the commonest item": {"consequent": common[0]},
            "`--containing`, the commonest item": {"containing": common[0]},
            "`--non-redundant`": {"non_redundant": True},
            "`--significant 0.05`": {"significant": 0.05},
            "`--by`, 4 stores": {"by": "store"},
            "`--weight`": {"weight": "weight"},
        }.items():
            yield self.against_plain(feature, self.run(min_support=SUPPORT, **options))

    def recounts(self) -> Iterator[Comparison]:
        plain = "a plain run"
        run, base = (self.run(min_support=SUPPORT, **more) for more in ({"value": "amount"}, {}))
        yield Comparison("`--value`, one price for each item", run, plain, base, 1.5)
        dense = {"min_support": 0.9, "rules": False}
        for data, on, options, target in (
            ("T10, with no fixed prices", "t10-paid", {"min_support": SUPPORT}, 1.5),
            ("the journey data", "journey-paid", {"min_support": SUPPORT}, 1.5),
            ("connect at 90%", "connect-paid", dense, 10),
            ("ten times connect", "connect-x10-paid", dense, 10),
        ):
            base = self.run(on, **options)
            for option, column in (("value", "amount"), ("customer", "customer")):
                run = self.run(on, **options, **{option: column})
                yield Comparison(f"`--{option}`, {data}", run, plain, base, target)
        run = self.time(compare, "t10-paid", min_support=SUPPORT)
        base = self.run("t10-paid", min_support=SUPPORT)
        yield Comparison("`compare`, two halves of the baskets", run, "mining its rules", base, 2)

    def taxonomy(self) -> Iterator[Comparison]:
        run = self.run(min_support=TAXONOMY_SUPPORT, taxonomy="taxonomy", ancestor="*")
        base = self.run(min_support=TAXONOMY_SUPPORT)
        against = f"a run at {TAXONOMY_SUPPORT:.1%}"
        yield Comparison("`--taxonomy`, two levels", run, against, base, 5)

    def top_k(self) -> Iterator[Comparison]:
        for k in (100, 50_000):
            run = base = self.run(top_k=k, rules=False)
            if run.done:
                base = self.run(min_count=run.facts["min_count"], rules=False)
            yield Comparison(f"`--top-k {k}`", run, "a run given that threshold", base, 3)

    def stores(self) -> Iterator[Comparison]:
        on = "journey-stores"
        run = self.run(on, by="store", rules=False)
        base = self.run(on, min_count=UNGROUPED_COUNT, rules=False)
        against = "an ungrouped run with about as many itemsets"
        yield Comparison("`--by`, the journey data's stores (1.5M rows)", run, against, base, 3)

    def recommend(self) -> Iterator[Comparison]:
        run = self.time(recommend, min_support=RECOMMENDING_SUPPORT)
        base = self.run(min_support=RECOMMENDING_SUPPORT)
        yield Comparison(
            "`recommend --table`, a million baskets", run, "mining its rules", base, 10
        )

    def condensed(self) -> Iterator[Comparison]:
        options = {"min_support": 0.6, "rules": False}
        for name in ("closed", "maximal"):
            run = self.time(partial(read, name), "chess", **options)
            base = self.run("chess", **options)
            yield Comparison(f"reading `P_{name}`, chess at 60%", run, "mining it", base, 1)


PARTS = ("options", "recounts", "taxonomy", "top_k", "stores", "recommend", "condensed")


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.features", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--data", type=Path, default=DEFAULT_FOLDER, help="the cache folder")
    arguments = parser.parse_args()
    features, rows = Features(Cache(arguments.data)), []
    for part in arguments.parts:
        try:
            for comparison in getattr(features, part)():
                rows.append(comparison.row())
                print(*rows[-1], sep="; ", file=sys.stderr, flush=True)
        except MissingDataError as error:
            print(f"Skipped {part}: {error}.", file=sys.stderr)
    print(table(["feature", "found", "time", "against", "found", "time", "ratio", "target"], rows))


if __name__ == "__main__":
    main()
