"""The relations of one result: their names, who owns them, and replacing them all at once."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import BuiltOnError, Definition, Engine, Relation, RelationKind
from sqlapriori.store.suffixes import creation_order

_MARK = re.compile(r"sqlapriori: (?P<suffix>\w+) of the result (?P<prefix>.*)", re.DOTALL)
_STAYING = re.compile(r"l\d+|recommendations|evaluation|comparison")


def stays(suffix: str) -> bool:
    """Whether a relation that comes and goes with the data is kept, empty, for its readers."""
    return bool(_STAYING.fullmatch(suffix))


@dataclass(frozen=True)
class Store:
    """The relations named `<prefix>_<suffix>`.

    Each carries a comment that says whose it is. A list of names would not do: the user may
    have put a table of their own in the place of one of ours.
    """

    engine: Engine
    prefix: Name

    def name(self, suffix: str) -> Name:
        return self.prefix.sibling(f"{self.prefix.last}_{suffix}")

    def in_view(self, suffix: str) -> Name:
        return self.engine.name_in_view(self.name(suffix))

    def define(
        self, suffix: str, kind: RelationKind, select: str, parameters: tuple[str, ...] = ()
    ) -> Definition:
        comment = f"sqlapriori: {suffix} of the result {self.prefix.last}"
        return Definition(Relation(self.name(suffix), kind, comment), select, parameters)

    def owned(self) -> dict[str, Relation]:
        """What earlier runs with this prefix made, by suffix."""
        return self._before[0]

    def longest_level(self) -> int:
        """The highest k that has a `P_l<k>`, or 0."""
        return max(
            (int(name[1:]) for name in self.owned() if re.fullmatch(r"l\d+", name)), default=0
        )

    def refuse_to_overwrite(
        self, suffixes: Iterable[str], replacing: Iterable[str] | None = None
    ) -> None:
        """Refuse before the work what `publish` would refuse after it."""
        owned, others = self._before
        names = [self.name(suffix) for suffix in suffixes]
        self._check(others, names)
        old = _replaced(owned, replacing)
        self.engine.check_publish(old, names)
        names += [relation.name for suffix, relation in owned.items() if stays(suffix)]
        if lost := [each for each in self.engine.dependents(old) if each.read not in names]:
            raise BuiltOnError(lost)

    def publish(self, new: Sequence[Definition], replacing: Iterable[str] | None = None) -> None:
        """Create `new` in place of the owned relations with those suffixes, or of all of them.

        Of those that others may be reading, one with no successor stays, empty.
        """
        owned = self._surveyed_for(new)
        old, made = (
            _replaced(owned, replacing),
            {self.engine.fold(each.relation.name.last) for each in new},
        )
        emptied = [
            Definition(relation, self.engine.empty_like(relation.name))
            for suffix, relation in owned.items()
            if stays(suffix)
            and relation in old
            and self.engine.fold(relation.name.last) not in made
        ]
        self.engine.publish(old, [*emptied, *new])

    def drop(self) -> None:
        self.engine.publish(_replaced(self._surveyed_for([]), None), [])

    @cached_property
    def _before(self) -> tuple[dict[str, Relation], list[Relation]]:
        return self._survey()

    def _surveyed_for(self, new: Sequence[Definition]) -> dict[str, Relation]:
        """The owned relations as they are now, just before they change."""
        vars(self).pop("_before", None)
        # Listing macros is slow, and only rules come with one.
        macros = any(made.relation.kind == "macro" for made in new)
        owned, others = self._survey(macros=macros)
        if "rules" in owned and not macros:
            owned, others = self._survey(macros=True)
        self._check(others, (definition.relation.name for definition in new))
        return owned

    def _survey(self, *, macros: bool = False) -> tuple[dict[str, Relation], list[Relation]]:
        owned, others = {}, []
        for relation in self.engine.relations(Name(*self.prefix.parts[:-1]), macros=macros):
            prefix, suffix = _owner(self.engine, relation)
            if prefix and self.engine.fold(prefix) == self.engine.fold(self.prefix.last):
                owned[suffix] = relation
            else:
                others.append(relation)
        return owned, others

    def _check(self, others: Sequence[Relation], wanted: Iterable[Name]) -> None:
        taken = {self.engine.fold(relation.name.last): relation for relation in others}
        for name in wanted:
            if relation := taken.get(self.engine.fold(name.last)):
                raise SqlAprioriError(
                    f"The {relation.kind} {relation.name.last} exists and is not part of the "
                    f"result {self.prefix.last!r}, so it is left alone. "
                    "Choose another prefix with --into."
                )


def stored_prefixes(engine: Engine) -> list[Name]:
    """The prefix of every result in the database."""
    return [
        relation.name.sibling(prefix)
        for relation in engine.relations(None)
        for prefix, suffix in [_owner(engine, relation)]
        if prefix and suffix == "run"
    ]


def _owner(engine: Engine, relation: Relation) -> tuple[str | None, str]:
    """The prefix and suffix in a relation's comment. Renaming a relation makes it the user's."""
    mark = _MARK.fullmatch(relation.comment or "")
    if mark and engine.fold(f"{mark['prefix']}_{mark['suffix']}") == engine.fold(
        relation.name.last
    ):
        return mark["prefix"], mark["suffix"]
    return None, ""


def _replaced(owned: dict[str, Relation], suffixes: Iterable[str] | None) -> list[Relation]:
    """The owned relations with those suffixes, or all, in an order in which they can be dropped."""
    old = set(owned) if suffixes is None else set(owned) & set(suffixes)
    return [owned[suffix] for suffix in sorted(old, key=creation_order, reverse=True)]
