"""Time the commands that read a large result, and their peak RSS under a memory limit.

python -m benchmarks.reading [--only RESULT ...]
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

from benchmarks import markdown
from benchmarks.data import Cache, public_path

LIMIT = 256_000_000
_EARLIER = "--table sales --where 'tid <= 900000' --min-support 0.1%"
_CHESS_BASKET = (
    "1 3 5 7 9 11 13 15 17 19 21 23 25 27 29 31 34 36 38 40 42 44 46 48 50 52 54 56 58 60"
)
# How each result is mined, and the commands to read it with.
CASES = {
    "chess.dat": (
        "--min-support 0.72",
        [
            "rules",
            "rules --output rules.parquet",
            "rules --output rules.csv",
            "itemsets --closed",
            f"recommend {_CHESS_BASKET}",
            "baskets 52 58",
            "report",
        ],
    ),
    "retail.dat": (
        "--min-count 10",
        [
            "itemsets --negative-border",
            "itemsets --negative-border --min-length 2",
            "itemsets --negative-border --output border.parquet",
            "itemsets --closed --output closed.csv",
            "cross-sell --output partners.csv",
            "recommend 39 48 --method pairs",
        ],
    ),
    "t10": (_EARLIER, ["cross-sell 100", "evaluate --where 'tid > 900000'"]),
}


def _row(name: str, command: str, folder: Path, limit: int | None = LIMIT) -> list[str]:
    words = [sys.executable, "-m", "sqlapriori", *shlex.split(command), "--db", "result.duckdb"]
    words += ["--memory-limit", f"{limit // 10**6}MB"] if limit else []
    started = time.perf_counter()
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return [
        name,
        f"`{command.replace(_CHESS_BASKET, '(30 items)')}`",
        "failed" if status else markdown.seconds(time.perf_counter() - started),
        markdown.seconds(usage.ru_utime + usage.ru_stime),
        markdown.size(peak),
        markdown.verdict(not status and peak <= 2 * limit) if limit else "no limit",
    ]


def _rows(name: str) -> list[list[str]]:
    (mining, commands), cache = CASES[name], Cache()
    with cache.scratch() as scratch:
        folder = Path(scratch)
        if name == "t10":
            shutil.copyfile(cache.get(name).path, folder / "result.duckdb")
        else:
            (folder / name).symlink_to(public_path(name).absolute())
            mining = f"{name} {mining}"
        rows = [_row(name, f"run {mining} --quiet", folder, None)]
        # Its target is twice the run's time, so it is measured as the run is too.
        rows += [_row(name, each, folder, None) for each in commands if "evaluate" in each]
        return rows + [_row(name, command, folder) for command in commands]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    header = ["result", "command", "time", "CPU", "peak RSS", "within 2 x 256MB"]
    print(markdown.table(header, [row for name in parser.parse_args().only for row in _rows(name)]))


if __name__ == "__main__":
    main()
