"""How the lines are stored, as far as the first of them show."""

from dataclasses import dataclass
from typing import Self

from sqlapriori.mining import tuning
from sqlapriori.mining.encode.tally import Tally
from sqlapriori.workspace import Workspace


@dataclass(frozen=True)
class Order:
    """Guesses that only choose between ways to gather. A small table is not looked at."""

    # Whether a basket's lines lie far apart.
    scattered: bool = False
    sorting_pays: bool = False
    baskets_per_line: float = 1.0
    # If a basket's id is one integer: how many ids the first lines span, and how many they use.
    id_span: int | None = None
    ids_met: int = 0

    @classmethod
    def of(cls, work: Workspace, tally: Tally) -> Self:
        if tally.source_lines <= tuning.MANY_LINES:
            return cls()
        lines, _ = tally.to_read
        kinds = [key.kind for key in work.columns(lines.relation) if key.name.startswith("basket_")]
        values = {"lines": lines, "count": tuning.FIRST_LINES, "numbered_ids": kinds == ["integer"]}
        first, met, lowest, highest = work.row("mining/encode/first_lines", **values)
        scattered = met > tuning.SCATTERED * first
        sorts_quickly = work.engine.has.fast_sorts and set(kinds) <= {"integer", "time"}
        span = None if lowest is None else highest - lowest + 1
        return cls(scattered, scattered and sorts_quickly, met / float(first), span, met)

    def has_dense_ids(self, baskets: float) -> bool:
        """Whether so many baskets are numbered with few gaps. Scattered lines span all the ids."""
        used = baskets if self.scattered else self.ids_met
        return self.id_span is not None and self.id_span < tuning.DENSE_IDS * used
