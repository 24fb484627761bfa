"""Run the miners on a workload, one at a time, each on a fresh copy of the database."""

import math
import os
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import duckdb

from benchmarks.data import TABLE, Cache, Data
from benchmarks.miners import MINERS, NATIVE, OURS, Task, ours, package
from benchmarks.process import measure
from benchmarks.results import Results, fastest
from benchmarks.workloads import Workload

_WARM_UP_SUPPORT = 0.2
_LONGEST_SECONDS = 1800
_SHORTEST_LIMIT = 1.0
# Time limits, as multiples of sqlapriori's time: far enough beyond each target to show it met.
_NATIVE_LIMIT, _PYTHON_LIMIT = 8, 15


def fresh_copy(source: Path, folder: Path) -> Path:
    path = shutil.copyfile(source, folder / "copy.duckdb")
    # Otherwise the miner's first commit would wait for the whole copy to reach the disk.
    with path.open("rb+") as file:
        os.fsync(file.fileno())
    return path


@dataclass(frozen=True)
class Mining:
    workload: Workload
    miner: str
    data: Data
    tiny: Data

    def warm_up(self, folder: Path) -> None:
        MINERS[self.miner](self._task(self.tiny, _WARM_UP_SUPPORT, folder))

    def prepare(self, folder: Path) -> Callable[[], object]:
        task = self._task(self.data, self.workload.support, folder)
        return partial(self._run, task)

    def _run(self, task: Task) -> tuple[Task, float | None]:
        return task, MINERS[self.miner](task)

    def _task(self, data: Data, support: float, folder: Path) -> Task:
        near = math.floor(support * data.baskets)
        min_count = next(n for n in range(near - 1, near + 3) if n / data.baskets >= support)
        options = {"min_support": support, "rules": False} | self.workload.options
        path = fresh_copy(data.path, folder)
        if self.workload.miner != OURS:
            ours(Task(path, data.baskets, min_count, options | {"rules": False}))
        return Task(path, data.baskets, min_count, options, self.workload.raw)

    def inspect(self, outcome: tuple[Task, float | None]) -> dict[str, Any]:
        task, call_seconds = outcome
        # fastapriori gives no single items, and pyfim leaves out an item that is in every basket.
        compared = "len(items) = 2" if "max_length" in task.options else f"count < {task.baskets}"
        with duckdb.connect(task.path, read_only=True) as connection:
            facts = {"itemsets": self._digest(connection, "itemsets", ["items"], compared)}
            if task.options["rules"]:
                facts["rules"] = self._digest(connection, "rules", ["antecedent", "consequent"])
        return {"digests": facts, "call_seconds": call_seconds}

    def _digest(
        self,
        connection: duckdb.DuckDBPyConnection,
        suffix: str,
        lists: list[str],
        compared: str = "TRUE",
    ) -> dict[str, Any]:
        """The number of rows, and a checksum that depends on no order and on no column's type."""
        number = "CAST(regexp_extract(CAST(item AS TEXT), '[0-9]+') AS INTEGER)"
        code = "CAST(item AS TEXT)" if self.workload.raw else number
        sides = ", ".join(
            f"list_sort(list_transform({name}, lambda item: {code}))" for name in lists
        )
        row = f"concat(CAST([{sides}] AS TEXT), count / {self.workload.copies})"
        ((rows, checksum),) = connection.execute(
            f"SELECT count(*), sum(hash({row})) FILTER ({compared}) FROM {TABLE}_{suffix}"
        ).fetchall()
        return {"rows": rows, "checksum": str(checksum)}


@dataclass(frozen=True)
class Suite:
    cache: Cache
    results: Results
    quick: bool
    patience: float
    # Packages or single variants. None is all.
    chosen: list[str] | None

    def run(self, workload: Workload) -> Iterator[str]:
        """Gives each miner's name once its measurement is among the results."""
        data, tiny = self.cache.get(workload.data), self.cache.get("tiny")
        miners = self._miners(workload)
        self.results.begin(workload, data, miners)
        for miner in miners:
            limit = self._time_limit(workload, miner)
            with self.cache.scratch() as folder:
                measured = measure(Mining(workload, miner, data, tiny), Path(folder), limit)
            self.results.add(workload, miner, measured)
            yield miner

    def _miners(self, workload: Workload) -> list[str]:
        peers = workload.quick if self.quick and workload.quick is not None else workload.peers
        return [
            miner
            for miner in (workload.miner, *peers)
            if self.chosen is None or {miner, package(miner)} & set(self.chosen)
        ]

    def _time_limit(self, workload: Workload, miner: str) -> float:
        if package(miner) == OURS:
            return _LONGEST_SECONDS
        our_run, native = self.results.ours(workload.name), package(miner) in NATIVE
        multiple = _NATIVE_LIMIT if native else _PYTHON_LIMIT
        limit = our_run.seconds * multiple if our_run else _LONGEST_SECONDS
        # A variant that is slower than the best of its rivals so far cannot change a ratio.
        rivals = NATIVE if native and self.quick else [package(miner)]
        best = fastest(self.results.runs(workload.name), rivals)
        if best and best[1].done:
            limit = min(limit, best[1].seconds * 1.1)
        return max(_SHORTEST_LIMIT, limit * self.patience)
