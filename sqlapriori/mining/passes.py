"""Time the passes, and tell the caller of each."""

import time
from dataclasses import dataclass

from sqlapriori.core.progress import Pass, Progress


@dataclass
class PassLog:
    progress: Progress
    started: float
    passes: list[Pass]
    reported: bool = True

    def unreported(self) -> "PassLog":
        """A log for passes that are no part of the result."""
        return PassLog(self.progress, self.started, [], reported=False)

    def begin(self, k: int) -> None:
        self.progress.working(f"Pass {k}")

    def record(self, k: int, candidates: int, frequent: int, method: str) -> None:
        now = time.perf_counter()
        self.passes.append(Pass(k, candidates, frequent, now - self.started, method))
        if self.reported:
            self.progress.finished(self.passes[-1])
        self.started = now
