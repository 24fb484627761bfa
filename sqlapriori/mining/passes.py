"""Time the passes, and tell the caller of each."""

import time
from dataclasses import dataclass

from sqlapriori.core.progress import Pass, Progress


@dataclass
class PassLog:
    progress: Progress
    started: float
    passes: list[Pass]

    def begin(self, k: int) -> None:
        self.progress.working(f"Pass {k}")

    def record(self, k: int, candidates: int, frequent: int, method: str) -> None:
        now = time.perf_counter()
        self.passes.append(Pass(k, candidates, frequent, now - self.started, method))
        self.progress.finished(self.passes[-1])
        self.started = now
