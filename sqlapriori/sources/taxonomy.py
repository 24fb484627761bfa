"""Add each item's ancestors to its baskets (Srikant and Agrawal, 1995)."""

import shlex
from dataclasses import dataclass, replace

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import EVERY_COLUMN
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Column
from sqlapriori.sources.columns import listing, named
from sqlapriori.sources.lookups import Input, Opener, copied
from sqlapriori.sources.readings import NUMBER, reading_of, survey
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Keyed, Lines

# Of a text column's cells. A price list may have a few such as "on request".
_NUMBER_SHARE = 0.9


@dataclass(frozen=True)
class Taxonomy:
    table: Name
    item: str
    levels: tuple[str, ...]
    # How to find it again.
    recorded: str
    notes: tuple[str, ...]


def read_taxonomy(opener: Opener, given: str) -> Taxonomy:
    found, chosen = opener.open(given, "--taxonomy"), opener.options.ancestor
    item, *others = found.origin.columns
    if not others:
        raise SqlAprioriError("--taxonomy needs two or more columns: the item, then its ancestors.")
    if chosen and EVERY_COLUMN not in chosen:
        others = [named(others, name, "--ancestor", types=False) for name in chosen]
    numbers = [] if chosen else _numbers(found, others, opener)
    levels = [column.name for column in dict.fromkeys(others) if column not in numbers]
    notes = []
    if numbers:
        ways = " ".join(f"--ancestor {shlex.quote(column.name)}" for column in others)
        notes.append(
            f"Columns of --taxonomy that hold numbers, and so are no ancestors: "
            f"{listing(numbers, types=False)}. If they are ids, choose the columns: {ways}"
        )
    if not levels:
        raise SqlAprioriError(f"No ancestor is left. {notes[0]}")
    table = copied(found, {Name(name): Name(name) for name in (item.name, *levels)}, opener.work)
    return Taxonomy(table, item.name, tuple(levels), found.recorded, tuple(notes))


def _numbers(taxonomy: Input, columns: list[Column], opener: Opener) -> list[Column]:
    origin = taxonomy.origin
    if not origin.untyped:
        return [column for column in columns if column.kind in ("integer", "fraction")]
    texts = [column for column in columns if column.kind == "text"]
    shapes = survey(taxonomy.work, origin.relation, [c.name for c in texts], origin=origin)
    readings = {
        c: reading_of(shapes[c.name], NUMBER, opener.options) for c in texts if shapes[c.name]
    }
    return [
        c for c, reading in readings.items() if reading.share > _NUMBER_SHARE and not reading.padded
    ]


def with_ancestors(work: Workspace, lines: Lines, taxonomy: Taxonomy) -> tuple[Lines, list[str]]:
    """The lines with their ancestors, and notes."""
    levels = [Name(level) for level in taxonomy.levels]
    shape = {"taxonomy": taxonomy.table, "item": Name(taxonomy.item), "levels": levels}
    ancestors = work.table("ancestors", "sources/ancestors", **shape)
    sold = work.table("sold", "sources/sold_items", lines=lines.relation)
    items, unknown = work.row("sources/taxonomy_coverage", sold=sold, ancestors=ancestors)
    if items and unknown == items:
        raise SqlAprioriError(
            f"The first column of --taxonomy, {taxonomy.item}, holds none of the data's items. "
            "It must hold the same values as --item."
        )
    notes = [f"Items with no ancestor in the taxonomy: {unknown:,}."] if unknown else []
    generalized = work.view("generalized", "sources/generalized", lines=lines, ancestors=ancestors)
    keyed, (column,) = None, work.columns(sold)
    # Equal values of another type may differ as text, and so be different items here.
    if column.kind == "integer" or column.type.lower() in ("varchar", "text", "string"):
        meant = work.table("meant", "sources/generalizations", sold=sold, ancestors=ancestors)
        keyed = Keyed(generalized, lines.relation, meant)
    return replace(
        lines,
        relation=generalized,
        keyed=keyed,
        described=lines.described
        and work.table(
            "described", "sources/described_ancestors", lines=lines, ancestors=ancestors
        ),
        related=work.table("related", "sources/related", ancestors=ancestors, **shape),
    ), [*taxonomy.notes, *notes]
