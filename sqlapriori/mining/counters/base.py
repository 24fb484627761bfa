"""An algorithm is only a way to count."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from sqlapriori.core.options import Options
from sqlapriori.mining.candidates import Candidates
from sqlapriori.mining.level import Counts, Lattice, Level


class Counter(ABC):
    # Whether items are numbered by frequency rather than in their own order.
    rarest_first: ClassVar[bool] = False
    # What `P_passes` calls the way the last pass was counted.
    method: str

    def __init__(self, lattice: Lattice, options: Options) -> None:
        self.work = lattice.work
        self.lattice = lattice
        self.options = options

    @abstractmethod
    def count(self, level: Level, slices: Iterator[Candidates]) -> Iterator[Counts]:
        """Count the candidates one item longer than `level`, slice by slice.

        A counter that meets its candidates in the baskets asks for no slice, and none is made.
        """

    @abstractmethod
    def restart(self) -> None:
        """Drop what was kept from the last pass: the next one starts again from L_2."""
