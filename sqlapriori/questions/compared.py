"""What a stored comparison says of its two sets of baskets."""

from dataclasses import dataclass
from typing import Self

from sqlapriori.core.templates import Name
from sqlapriori.core.wording import counted
from sqlapriori.workspace import Workspace


@dataclass(frozen=True)
class Compared:
    # The conditions of the sets a and b. None is every row.
    where: str | None
    against: str
    baskets_a: int
    baskets_b: int
    baskets_both: int
    groups: int
    # The groups that have no basket in one of the sets.
    one_sided_groups: int

    @classmethod
    def of(cls, work: Workspace, sizes: Name) -> Self:
        return cls(*work.row("questions/compare/summary", sizes=sizes))

    @property
    def notes(self) -> list[str]:
        notes = []
        if self.baskets_both:
            notes.append(
                f"Baskets in both sets: {self.baskets_both:,}. The test takes the sets to be "
                "separate, so its p-values are not exact, and it may miss changes."
            )
        if self.one_sided_groups:
            notes.append(
                f"Of {counted(self.groups, 'group')}, those with no basket in one of the sets, "
                f"whose rules cannot have changed: {self.one_sided_groups:,}."
            )
        return notes
