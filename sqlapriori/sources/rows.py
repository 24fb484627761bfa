"""The source's rows as the options see them: joined, filtered, and with their expressions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sqlapriori.core.errors import EngineError, SqlAprioriError, UsageError
from sqlapriori.core.options import flag
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import AS_WRITTEN, Column
from sqlapriori.sources import formulas
from sqlapriori.sources.columns import listing
from sqlapriori.sources.joins import Join, join_to, needed_for
from sqlapriori.sources.lookups import Input, Opener
from sqlapriori.sources.naming import AMOUNTS, READ_AS, added_columns, plain_names
from sqlapriori.sources.origin import OWN_PREFIX, Origin
from sqlapriori.sources.plan import Plan
from sqlapriori.sources.scope import Formula, Scope

_KEPT, _BLANK = f"{OWN_PREFIX}kept", f"{OWN_PREFIX}blank"


class Rows:
    """`origin` and `options` are for the planner; `planned` then gives the rows for the layout.

    Reading `again` counts no unmatched lines, and does without a lookup that nothing needs.
    """

    def __init__(self, source: Input, opener: Opener, *, again: bool) -> None:
        self._work, self._watch, self._again = source.work, opener.watch, again
        self._scope = scope = Scope(source, opener.options)
        self._quote = source.work.engine.dialect.quote
        self._joins = self._join_all(opener)
        self.options = options = replace(
            plain_names(scope, opener.options),
            join=tuple(join.lookup.recorded for join in self._joins),
            on=tuple(join.on for join in self._joins),
        )
        self._added = added_columns(scope, options)
        # A file's amounts and marks get columns of their own: another option may want their text.
        self._typed = {
            f"{OWN_PREFIX}{key}": scope.column(flag(key), field, wants)
            for key, wants in READ_AS.items()
            if (name := getattr(options, key)) and name not in scope.defined
            if (field := scope.named(name, flag(key))).untyped
        }
        self._where = []
        if options.where:
            self._work.engine.check_select(f"SELECT 1 WHERE (\n{options.where}\n)")
            self._where = [scope.formula("--where", options.where, formulas.ANY)]
        scope.compile([*self._added.values(), *self._typed.values(), *self._where])
        self.origin = replace(source.origin, added=self._checked())
        # The label and the category, where they are looked up once for each item.
        self._late: dict[str, Formula] = {}
        self._late_joins: list[Join] = []
        self._counted: list[Join] = []
        self.notes = [note for join in self._joins for note in join.lookup.origin.notes]

    @property
    def inferred(self) -> list[str]:
        return list(self._scope.said)

    def _join_all(self, opener: Opener) -> list[Join]:
        options, joins = opener.options, []
        if options.on and len(options.on) != len(options.join):
            raise UsageError("Give --on once for each --join, in the same order.")
        for place, given in enumerate(options.join):
            try:
                on = options.on[place] if options.on else None
                joins.append(join_to(self._scope, opener.open(given, "--join"), on))
            except SqlAprioriError as error:
                if not self._again:
                    raise
                self._scope.lacking = error
        return joins

    def _checked(self) -> tuple[Column, ...]:
        """Try each formula, so that a fault is blamed on its option. Gives the added columns."""
        if not (self._added or self._where or self._joins):
            return ()
        source = self._scope.source
        rows = f"{self._quote(source.origin.relation)}{self._alias}"
        rows += "".join(f" CROSS JOIN {self._quote(join.table)}" for join in self._joins)
        keys = [formula for join in self._joins for formula in join.ours if formula.text]
        added = []
        for name, formula in [*self._added.items(), *(("", one) for one in (*keys, *self._where))]:
            is_condition = formula in self._where
            select = f"SELECT (\n{formula.sql}\n) AS found, 1 AS one FROM {rows}"
            select = (
                f"SELECT 1 AS one FROM {rows} WHERE (\n{formula.sql}\n)" if is_condition else select
            )
            with self._blamed(formula):
                column = self._work.engine.columns(select)[0]
            if re.search(r"\bfrom\b|\(", formula.text, re.IGNORECASE):
                self._watch.select(select)
            added += [replace(column, name=name)] if name else []
        return tuple(added)

    @contextmanager
    def _blamed(self, formula: Formula) -> Iterator[None]:
        try:
            yield
        except EngineError as error:
            if self._scope.lacking:
                raise self._scope.lacking from error
            for mention in formula.mentions:
                if not mention.nested and mention.parts[-1].casefold() in str(error).casefold():
                    self._scope.named(".".join(mention.parts), formula.option)
            raise SqlAprioriError(f"{formula.option}: {plainly(error)}") from error

    @property
    def _alias(self) -> str:
        """A table keeps its name, by which a subquery may refer to it."""
        source = self._scope.source
        return f" AS {self._quote(Name(source.name))}" if self._joins else ""

    def planned(self, plan: Plan) -> tuple[Origin, Plan]:
        """The rows that meet --where, or all with `sqlapriori_kept` if they are to be numbered."""
        plan = self._with_typed(self._without_late(plan))
        used = {column.name for column in plan.columns}
        added = {name: one for name, one in (self._added | self._typed).items() if name in used}
        wanted = [*added.values(), *self._where]
        # A lookup that nothing uses is checked like any other.
        others = [join for join in self._joins if not (self._again or join in self._late_joins)]
        joins, own = needed_for(self._joins, wanted, others)
        origin = self.origin
        if joins:
            origin = self._joined(joins, own | (used - set(added)), in_order=not plan.basket)
        if not wanted:
            return origin, plan
        view = self._work.engine.create_scratch_view("rows", self._select(origin, added, plan))
        return replace(
            origin, relation=view, stable=False, ordered=origin.ordered and not joins
        ), plan

    def _without_late(self, plan: Plan) -> Plan:
        """Leave out of the lines what the item alone decides."""
        item = plan.items[0].name
        if plan.layout != "long" or item in self._added:
            return plan
        for key in ("label", "category"):
            if (column := getattr(plan, key)) and (formula := self._added.get(column.name)):
                joins, own = needed_for(self._joins, [formula])
                if joins and own == {item}:
                    self._late[key] = formula
                    plan = replace(plan, **{key: None})  # type: ignore[arg-type]
        self._late_joins, self._item = needed_for(self._joins, self._late.values())[0], Name(item)
        return plan

    def _with_typed(self, plan: Plan) -> Plan:
        for key in AMOUNTS:
            column, name = getattr(plan, key), f"{OWN_PREFIX}{key}"
            if name in self._typed:
                plan = replace(plan, **{key: Column(name, "DOUBLE", "fraction")})  # type: ignore[arg-type]
            elif column and column.kind not in ("integer", "fraction"):
                raise SqlAprioriError(
                    f"{flag(key)} needs a number column, not {listing([column])}."
                )
        if plan.incremental and (name := f"{OWN_PREFIX}incremental") in self._typed:
            plan = replace(plan, incremental=replace(plan.incremental, name=name))
        return plan

    def _joined(self, joins: Sequence[Join], own: set[str], *, in_order: bool) -> Origin:
        work, origin = self._work, self.origin

        def narrow(rows: Name) -> dict[str, object]:
            names = (column.name for column in work.columns(rows))
            kept = [Name(name) for name in names if name in own or name.startswith(OWN_PREFIX)]
            return {"rows": rows, "columns": kept, "in_order": in_order and rows != origin.relation}

        rows = origin.relation
        if in_order:
            work.engine.keep_order()
            rows = work.table("rows", "sources/join/narrow", **narrow(rows))
            rows = work.view("placed", "sources/join/placed", rows=rows)
        for join in joins:
            rows = join.attached(rows)
        # Counting the unmatched lines is a second read, of only the keys if they are columnar.
        if in_order or not (origin.stable or (origin.ordered and not origin.untyped)):
            rows = work.table("rows", "sources/join/narrow", AS_WRITTEN, **narrow(rows))
            origin = replace(origin, stable=True)
        else:
            origin = replace(origin, stable=False)
        self._counted += joins
        for join in () if self._again else joins:
            self.notes += join.unmatched(rows)
        return replace(origin, relation=rows, ordered=False)

    def _select(self, origin: Origin, added: Mapping[str, Formula], plan: Plan) -> str:
        """The user's SQL is never translated. On lines of its own, a comment swallows nothing."""
        rows = f"{self._quote(origin.relation)}{self._alias}"
        select, counted = f"SELECT * FROM {rows}", [f"NOT {_BLANK}"] * origin.has_blanks
        for where in self._where:
            # Under WHEN, the parts of a condition are tried in order, so one can shield the next.
            blank = f" WHEN {_BLANK} THEN TRUE" * origin.has_blanks
            met = f"CASE{blank} WHEN (\n{where.sql}\n) THEN TRUE ELSE FALSE END"
            if not plan.basket:
                select = f"SELECT *, {met} AS {_KEPT} FROM {rows}"
                counted.append(_KEPT)
            elif any(found.untyped for found in where.fields.values()) or blank:
                select += f" WHERE {met}"
            else:
                select += f" WHERE (\n{where.sql}\n)"
        if not added:
            return select
        hidden = {name.casefold() for name in added}
        names = [column.name for column in self._work.engine.columns(select)]
        columns = [str(self._quote(Name(name))) for name in names if name.casefold() not in hidden]
        for name, formula in added.items():
            value = f"(\n{formula.sql}\n)"
            if counted and (formula.text or name in self._typed):
                value = f"CASE WHEN {' AND '.join(counted)} THEN {value} END"
            columns.append(f"{value} AS {self._quote(Name(name))}")
        alias = self._quote(Name(self._scope.source.name))
        return f"SELECT {', '.join(columns)} FROM (\n{select}\n) AS {alias}"

    def looked_up(self, lines: Name) -> tuple[Name, list[str]] | None:
        """A row for each item with what its lookups say, and the names of those columns."""
        if not self._late:
            return None
        rows: Name = self._work.table("items", "sources/join/items", lines=lines, item=self._item)
        for join in self._late_joins:
            rows = join.attached(rows)
        for join in self._late_joins:
            if join not in self._counted and not self._again:
                self.notes += join.unmatched(rows, by_item=True)
        columns = [f"(\n{formula.sql}\n) AS {key}" for key, formula in self._late.items()]
        columns.append(f"{self._quote(self._item)} AS item")
        select = f"SELECT {', '.join(columns)} FROM {self._quote(rows)}"
        return self._work.engine.create_scratch("looked_up", select)[0], list(self._late)


def plainly(error: EngineError) -> str:
    """An engine's complaint about the user's SQL, without its inner workings."""
    cause = re.sub(r"^[A-Za-z ]+ Error: | \(in step [\w/]+\)\Z", "", str(error)).partition("\n")[0]
    cause = re.sub(
        r"No function matches the given name and argument types ('.*')\.", r"There is no \1.", cause
    )
    return re.sub(
        r" You might need to add explicit type casts\.?| - an explicit cast is required", "", cause
    )
