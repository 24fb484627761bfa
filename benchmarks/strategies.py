"""What each special strategy saves: python -m benchmarks.strategies

Each is switched off through `mining/tuning.py`, on data of the kind that it is meant for.
One that saves under 5% there is not worth its code.
"""

import argparse
import time
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from unittest.mock import patch

import duckdb

import sqlapriori
from benchmarks import markdown
from benchmarks.data import TABLE, Cache, MissingDataError
from sqlapriori.core.templates import DUCKDB
from sqlapriori.mining import tuning

LEAST_SAVING = 0.05


@dataclass(frozen=True)
class Trial:
    data: str
    support: float
    off: dict[str, Any]
    # Set for both runs.
    given: dict[str, Any] = field(default_factory=dict)


TRIALS = {
    "floor": Trial("grocer", 0.01, {"FLOOR_PAYS_BELOW": 0}),
    "dense-ids": Trial("retail-x40", 0.01, {"DENSE_IDS": 0}),
    "one-word": Trial("connect-x15", 0.9, {"HEAD_SHARE": 1}),
    "word-and-list": Trial("connect-x15", 0.9, {"HEAD_SHARE": 1}, {"FLOOR_PAYS_BELOW": 0}),
    "sort-scattered": Trial("t10-shuffled", 0.005, {"SCATTERED": 1}),
    "short-lists": Trial("t10", 0.005, {"SHORT_LIST": 0}),
    "no-trim": Trial("kiosk", 0.005, {"NEARLY_ALL": 2}),
    "merge": Trial("kits", 0.0008, {"MUCH_ALIKE": -1}),
    "square": Trial("t10", 0.005, {"PAIRS_PER_CELL": 10**9}),
    "long-last": Trial("invoices", 0.01, {"LATE_SHARE": 0}),
    "hash-filter": Trial("wide", 0.0001, {"FILTER_LOAD": 0}),
    "masks": Trial("t20", 0.0025, {"MASK_WORDS": [0]}),
    "giants": Trial("wide-giant", 0.0001, {"LONG_BASKET": 10**9}),
}


def cpu_seconds(cache: Cache, data: str, support: float, constants: dict[str, Any]) -> float:
    with duckdb.connect() as connection, patch.dict(vars(tuning), constants):
        path = DUCKDB.quote(str(cache.get(data).path))
        connection.execute(f"SET enable_progress_bar = false; ATTACH {path} AS data (READ_ONLY)")
        source = {"table": f"data.{TABLE}", "transaction": "tid", "item": "item"}
        started = time.process_time()
        sqlapriori.mine(db=connection, min_support=support, rules=False, **source)
        return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(TRIALS), help=", ".join(TRIALS))
    cache, rows = Cache(), []
    cpu_seconds(cache, "tiny", 0.2, {})
    for name in parser.parse_args().names:
        trial = TRIALS[name]
        time_with = partial(cpu_seconds, cache, trial.data, trial.support)
        try:
            runs = [(time_with(trial.given), time_with(trial.given | trial.off)) for _ in range(3)]
        except MissingDataError:
            continue
        on, off = map(min, zip(*runs, strict=True))
        times, saving = map(markdown.seconds, (on, off)), 1 - on / off
        verdict = markdown.verdict(saving >= LEAST_SAVING)
        rows.append([name, trial.data, f"{trial.support:.2%}", *times, f"{saving:.0%}", verdict])
    header = ["strategy", "data", "support", "CPU time", "without it", "saving", "5%"]
    print(markdown.table(header, rows))


if __name__ == "__main__":
    main()
