"""What it costs that the files we create are in the storage version of DuckDB 1."""

import shutil
import time
from argparse import ArgumentParser
from pathlib import Path

import duckdb

import sqlapriori
from benchmarks.data import DEFAULT_FOLDER, TABLE, Cache
from benchmarks.markdown import table

VERSIONS = ("v1.0.0", "latest")
# Mostly reading integers, mostly reading text, and mostly storing rules.
JOBS = {"t10": 0.001, "invoices": 0.02, "chess": 0.76}


def copied(source: Path, target: Path, version: str) -> Path:
    with duckdb.connect(target, config={"storage_compatibility_version": version}) as connection:
        connection.execute(f"ATTACH '{source}' AS source (READ_ONLY)")
        connection.execute(f"CREATE TABLE {TABLE} AS FROM source.{TABLE}")
    return target


def mined(source: Path, support: float) -> tuple[float, int]:
    """The CPU seconds of a run on a fresh copy, and the size of the file afterwards."""
    file = Path(shutil.copy(source, source.with_name("run.duckdb")))
    started = time.process_time()
    sqlapriori.mine(db=file, table=TABLE, transaction="tid", item="item", min_support=support)
    return time.process_time() - started, file.stat().st_size


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--repeat", type=int, default=3, help="runs of each; the best counts")
    repeat, cache, rows = parser.parse_args().repeat, Cache(DEFAULT_FOLDER), []
    for name, support in JOBS.items():
        with cache.scratch() as folder:
            files = [
                copied(cache.get(name).path, Path(folder, f"{place}.duckdb"), version)
                for place, version in enumerate(VERSIONS)
            ]
            turns = [[mined(file, support) for file in files] for _ in range(repeat)]
        best = map(min, zip(*turns, strict=True))
        rows.append(
            [name, *(f"{seconds:.2f} CPU s, {size / 1e6:.0f} MB" for seconds, size in best)]
        )
    print(table(["data", *VERSIONS], rows))


if __name__ == "__main__":
    main()
