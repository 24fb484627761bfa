"""Exports that say what belongs to a whole order only once, on its first line."""

from collections.abc import Sequence
from dataclasses import replace

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Column
from sqlapriori.sources import columns as names
from sqlapriori.sources.columns import listing, matching, resembling
from sqlapriori.sources.formulas import names_in
from sqlapriori.sources.origin import FILENAME, Origin
from sqlapriori.sources.plan import stated_layout
from sqlapriori.sources.sample import Sample
from sqlapriori.workspace import Workspace


def completed(work: Workspace, origin: Origin, options: Options) -> Origin:
    """A file's rows, with the id and the fields of each basket on all its lines."""
    if origin.usual_layout:
        return origin
    sample, columns = Sample(work, origin), list(origin.columns)
    known_basket, known_item = names.shop_export(columns)
    keys = _called(columns, options.transaction)
    if not options.transaction:
        keys = known_basket or sample.filled(resembling(columns, names.BASKET_NAMES))
    if len(keys) != (len(options.transaction) or 1) or not all(key in sample.cells for key in keys):
        return origin
    items = _called(columns, options.item) or known_item or resembling(columns, names.ITEM_NAMES)
    is_long = stated_layout(options) in (None, "long") and (items or len(columns) == 2)
    ids = list(zip(*(sample.cells[key] for key in keys if key.name != FILENAME), strict=True))
    # Where no id comes twice, the lines with none are all that could make a basket of two.
    given = [one for one in ids if any(one)]
    if is_long and origin.untyped and len(ids) > len(given) == len(set(given)) > 1 and any(ids[0]):
        work.engine.keep_order()
        relation = work.view(
            "continued", "sources/first_lines/continued", origin=origin, keys=_names(keys)
        )
        note = f"Lines with no {listing(keys, types=False)} were taken to continue the one above."
        origin = replace(origin, relation=relation, notes=(*origin.notes, note))
        sample = Sample(work, origin)
    own = {*keys, *items, *_called(columns, (options.label or "", options.category or ""))}
    # Any column may be the key of a lookup.
    used = columns if options.join and not options.on else _called(columns, names_in(options))
    suspects = [c for c in dict.fromkeys(used) if c not in own and c.name != FILENAME]
    suspects = [column for column in suspects if _may_be_once(sample, keys, column)]
    return _spread(work, origin, keys, suspects, options) if suspects else origin


def _may_be_once(sample: Sample, keys: list[Column], column: Column) -> bool:
    """One value on a basket's later line settles it, and spares reading the file again."""
    ids = zip(*(sample.cells[key] for key in keys), strict=True)
    seen = set()
    for basket, cell in zip(ids, sample.cells.get(column, ()), strict=False):
        if cell and basket in seen and all(basket):
            return False
        seen.add(basket)
    return column in sample.cells


def _spread(
    work: Workspace, origin: Origin, keys: list[Column], suspects: list[Column], options: Options
) -> Origin:
    work.engine.keep_order()
    shape = {"origin": origin, "keys": _names(keys), "columns": _names(suspects)}
    if not work.rows("sources/first_lines/any_gap", **shape):
        return origin
    firsts = work.table("first_lines", "sources/first_lines/firsts", **shape)
    answers = work.row("sources/first_lines/only_first", firsts=firsts, **shape)
    once = [column for column, only in zip(suspects, answers, strict=True) if only]
    notes = list(origin.notes)
    if amounts := _called(once, [options.value or ""]):
        cause = f"{amounts[0].name} is filled only on each basket's first line"
        way = '--value sums the amounts of lines, such as "quantity * price AS revenue".'
        if _called(amounts, names_in(replace(options, value=None))):
            raise SqlAprioriError(f"{cause}, so it describes the whole basket. {way}")
        notes.append(f"{cause}, and counts only for that line's item. {way}")
    if not (once := [column for column in once if column not in amounts]):
        return replace(origin, notes=tuple(notes))
    notes.append(
        "Filled only on each basket's first line, and so taken to describe the whole basket: "
        f"{listing(once, types=False)}."
    )
    shape["columns"] = _names(once)
    relation = work.view("spread", "sources/first_lines/spread", firsts=firsts, **shape)
    return replace(origin, relation=relation, ordered=False, notes=tuple(notes))


def _called(columns: list[Column], wanted: Sequence[str]) -> list[Column]:
    known = [column.name for column in columns]
    return [columns[place] for name in wanted if name for place in matching(known, name)[:1]]


def _names(columns: list[Column]) -> list[Name]:
    return [Name(column.name) for column in columns]
