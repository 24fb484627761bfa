"""Attach lookups to the source's rows. A lookup never multiplies a row, and never drops one."""

import re
import shlex
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import AS_WRITTEN, Column
from sqlapriori.sources import formulas
from sqlapriori.sources.columns import listing, matching, named, plain
from sqlapriori.sources.lookups import Input, copied
from sqlapriori.sources.origin import FILENAME
from sqlapriori.sources.readings import DATE
from sqlapriori.sources.scope import Field, Formula, Scope


@dataclass(eq=False)
class Join:
    scope: Scope
    lookup: Input
    # As --on would give it.
    on: str
    # The parts of the key: ours, and their names in the lookup's copy.
    ours: list[Formula]
    theirs: list[Name]
    is_inner: bool = False

    @cached_property
    def table(self) -> Name:
        """The lookup's copy. By now, everything that is asked of it must be compiled."""
        needed = {name: value for value, name in self.scope.needed[self.lookup].items()}
        return copied(self.lookup, needed, self.scope.work)

    @property
    def keys(self) -> list[Name]:
        """What the joined rows call our side of the key."""
        return [Name(f"{theirs.last}_ours") for theirs in self.theirs]

    def attached(self, rows: Name, *, steady: bool = False) -> Name:
        """The rows with the lookup's columns. `steady` rows that all match get the faster join."""
        work = self.scope.work
        quote = work.engine.dialect.quote
        keys = (f"{f.sql} AS {quote(key)}" for f, key in zip(self.ours, self.keys, strict=True))
        select = f"SELECT *, {', '.join(keys)} FROM {quote(rows)}"
        keyed = work.engine.create_scratch_view("keyed", select)
        found = {
            Name(c.name): c for relation in (keyed, self.table) for c in work.columns(relation)
        }
        pairs = [
            ((ours, found[ours]), (theirs, found[theirs]), _comparison(found[ours], found[theirs]))
            for ours, theirs in zip(self.keys, self.theirs, strict=True)
        ]
        shape = {"rows": keyed, "lookup": self.table, "pairs": pairs}
        for *key, times in work.rows("sources/join/repeated", **shape):
            raise SqlAprioriError(
                f"--join {self.lookup.title} has {times:,} rows with the key {self.on} = "
                f"{', '.join(map(str, key))}, which would multiply lines. Keep one row for each "
                "key, or name another key with --on."
            )
        self.is_inner = False
        if steady:
            matched = work.view("joined", "sources/join/joined", inner=True, **shape)
            ((self.is_inner,),) = work.rows(
                "sources/join/all_match", AS_WRITTEN, rows=rows, matched=matched
            )
        return work.view("joined", "sources/join/joined", inner=self.is_inner, **shape)

    def unmatched(self, rows: Name, *, by_key: bool = False) -> list[str]:
        """A note on the lines without a match, if there are any."""
        if self.is_inner:
            return []
        shape = {"ours": self.keys, "theirs": self.theirs[0], "origin": self.scope.source.origin}
        ((lines, key),) = self.scope.work.rows(
            "sources/join/unmatched", AS_WRITTEN, rows=rows, by_key=by_key, **shape
        )
        example = f"such as {self.on} = {key}" if key else f"as they have no {self.on}"
        note = f"Lines with no match in {self.lookup.title}, {example}: {int(lines or 0):,}."
        return [f"{note} They stay, with nothing in its columns."] if lines else []


def _comparison(ours: Column, theirs: Column) -> str:
    """How to compare two keys: see sql/sources/join/macros.sql."""
    kinds = {ours.kind, theirs.kind}
    if (
        ours.type == theirs.type
        or kinds in ({"text"}, {"time"})
        or kinds <= {"integer", "fraction"}
    ):
        return "as they are"
    if (ours.kind, theirs.kind) == ("integer", "text") and ours.type[0].upper() not in "UH":
        return "as integers"
    return "as digits" if "text" in kinds and kinds & {"integer", "fraction"} else "as text"


def join_to(scope: Scope, lookup: Input, on: str | None) -> Join:
    """Settle the key, and bring the lookup's columns into the scope."""
    if any(one.name.casefold() == lookup.name.casefold() for one in scope.inputs):
        lookup.name += str(len(scope.inputs))
    if not on:
        on = _shared_name(scope, lookup)
        scope.said[f"Using --join {shlex.quote(lookup.title)} --on {shlex.quote(on)}"] = None
    pairs = [_sides(scope, lookup, part) for part in _parts(scope, on)]
    scope.compile([ours for ours, _ in pairs])
    scope.inputs.append(lookup)
    lookup.keys.update(theirs.column for ours, theirs in pairs if _same_name(ours, theirs))
    names = []
    for ours, theirs in pairs:
        is_date = any(found.column.kind == "time" for found in ours.fields.values())
        reading = (
            scope.reading(theirs, DATE) if is_date and theirs.untyped and not ours.text else None
        )
        name = scope.reach(theirs, reading)
        assert isinstance(name, Name)
        names.append(name)
    return Join(scope, lookup, on, [ours for ours, _ in pairs], names)


def _same_name(ours: Formula, theirs: Field) -> bool:
    return not ours.text and plain(ours.mentions[0].parts[0]) == plain(theirs.column.name)


def _shared_name(scope: Scope, lookup: Input) -> str:
    ours, theirs = [c for one in scope.inputs for c in one.origin.columns], lookup.origin.columns
    names = [column.name for column in ours]
    shared = [c.name for c in theirs if matching(names, c.name) and c.name != FILENAME]
    # Where each table calls its own key id, a line refers to products or categories by these.
    refers = [
        f"{name}={key.name}"
        for key in theirs
        for name in names
        if plain(key.name) == "id" and (stem := re.fullmatch("(..+).id", plain(name)))
        if plain(lookup.name).startswith(stem[1])
    ]
    if len(shared) == 1 and not (refers and plain(shared[0]) == "id"):
        return shared[0]
    ways = [f"--on {shlex.quote(way)}" for way in [*refers, *shared][:5] or ["OURS=THEIRS"]]
    facts = f"Both have: {', '.join(shared)}."
    if not shared:
        facts = f"It has {listing(theirs, types=False)}; the source {listing(ours, types=False)}."
    raise SqlAprioriError(
        f"Which column joins {lookup.title}? {facts} Add, once for each --join: {' or '.join(ways)}"
    )


def _parts(scope: Scope, on: str) -> list[str]:
    """The parts of a composite key."""
    is_one = "(" in on or scope.find([on.rpartition("=")[0] or on], "--on")
    return [on] if is_one else [part.strip() for part in on.split(",")]


def _sides(scope: Scope, lookup: Input, on: str) -> tuple[Formula, Field]:
    dialect = scope.work.engine.dialect.name
    ours, theirs = on, on
    if "=" in on and not (scope.find([on], "--on") or formulas.definition(on, dialect)):
        ours, _, theirs = (side.strip() for side in on.rpartition("="))
    if defined := formulas.definition(ours, dialect):
        theirs = defined[1] if theirs == ours else theirs
    if not matching([column.name for column in lookup.origin.columns], theirs):
        theirs = theirs.rpartition(".")[2]
    column = named(lookup.origin.columns, theirs, f"--on, in {lookup.title}", types=False)
    if defined:
        return scope.formula("--on", defined[0]), Field(lookup, column)
    wants = DATE if column.kind == "time" else formulas.TEXT
    return scope.column("--on", scope.named(ours, "--on"), wants), Field(lookup, column)


def needed_for(
    joins: list[Join], wanted: Iterable[Formula], anyway: Collection[Join] = ()
) -> tuple[list[Join], set[str]]:
    """The joins that these formulas rest on, in order, and the source's columns below them."""
    wanted = list(wanted)
    needed: list[Join] = []
    for join in reversed(joins):
        if join in anyway or any(
            found.input is join.lookup for one in wanted for found in one.fields.values()
        ):
            needed.insert(0, join)
            wanted += join.ours
    return needed, {name for formula in wanted for name in formula.own}
