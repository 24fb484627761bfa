"""The source's rows as the options see them: joined, filtered, and with their expressions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.kinds import flag
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import AS_WRITTEN, Column
from sqlapriori.sources import formulas
from sqlapriori.sources.columns import listing
from sqlapriori.sources.joins import Join, join_to, needed_for
from sqlapriori.sources.late import Late
from sqlapriori.sources.lookups import Input, Opener
from sqlapriori.sources.naming import AMOUNTS, READ_AS, added_columns, plain_names
from sqlapriori.sources.origin import OWN_PREFIX, Origin
from sqlapriori.sources.plan import Plan
from sqlapriori.sources.scope import Formula, Scope
from sqlapriori.sources.trial import tried
from sqlapriori.workspace.lines import Lines

_KEPT, _BLANK = f"{OWN_PREFIX}kept", f"{OWN_PREFIX}blank"


class Rows:
    """`origin` and `options` are for the planner; `planned` then gives the rows for the layout.

    Reading `again` counts no unmatched lines, and does without a lookup that nothing needs.
    With `guess`, a text column's first rows may choose its reading; a cell that does not fit fails.
    """

    def __init__(self, source: Input, opener: Opener, *, again: bool, guess: bool) -> None:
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
        where = options.where
        self._where = [scope.formula("--where", where, formulas.ANY)] if where else []
        scope.compile([*self._added.values(), *self._typed.values(), *self._where], guess=guess)
        self.guessed = bool(scope.guessed)
        self.origin = replace(source.origin, added=self._tried())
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

    def _tried(self) -> tuple[Column, ...]:
        """Try every formula. Gives the added columns."""
        rows = f"{self._quote(self._scope.source.origin.relation)}{self._alias}"
        rows += "".join(f" CROSS JOIN {self._quote(join.table)}" for join in self._joins)
        keys = (formula for join in self._joins for formula in join.ours if formula.text)
        for formula in (*keys, *self._where):
            tried(self._scope, formula, rows, self._watch)
        return tuple(
            replace(tried(self._scope, formula, rows, self._watch), name=name)
            for name, formula in self._added.items()
        )

    @property
    def _alias(self) -> str:
        """A table keeps its name, by which a subquery may refer to it."""
        source = self._scope.source
        return f" AS {self._quote(Name(source.name))}" if self._joins else ""

    def planned(self, plan: Plan) -> tuple[Origin, Plan]:
        """The rows that meet --where, or all with `sqlapriori_kept` if they are to be numbered."""
        self._late = Late.of(plan, self._scope, self._added, self._joins)
        plan = self._with_typed(self._late.plan)
        used = {column.name for column in plan.columns}
        added = {name: one for name, one in (self._added | self._typed).items() if name in used}
        wanted = [*added.values(), *self._where]
        # A lookup that nothing uses is checked like any other.
        others = [join for join in self._joins if not (self._again or join in self._late.joins)]
        joins, own = needed_for(self._joins, wanted, others)
        origin, self._early = self.origin, joins
        if joins:
            origin = self._joined(joins, own | (used - set(added)), in_order=not plan.basket)
        if not wanted:
            return origin, plan
        view = self._work.engine.create_scratch_view("rows", self._select(origin, added, plan))
        return replace(origin, relation=view, stable=False), plan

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
        # Counting the unmatched lines is a second read, of only the keys if they are columnar.
        steady = not in_order and (origin.stable or (origin.ordered and not origin.untyped))
        for join in joins:
            rows = join.attached(rows, steady=steady)
        if not steady:
            rows = work.table("rows", "sources/join/narrow", AS_WRITTEN, **narrow(rows))
        for join in () if self._again else joins:
            self.notes += join.unmatched(rows)
        return replace(origin, relation=rows, stable=not steady, ordered=False)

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

    def completed(self, lines: Lines) -> Lines:
        """The lines with their items, labels and categories, wherever those come from."""
        work, late, keys = self._work, self._late, None
        if late.formulas:
            counted = [j for j in late.joins if not (self._again or j in self._early)]
            keys, notes = late.looked_up(work, lines, counted)
            self.notes += notes
            lines = late.with_items(work, lines, keys)
        on_lines = {"label": lines.labelled, "category": lines.categorized}
        if columns := [Name(column) for column in on_lines if on_lines[column]]:
            shape = {"rows": lines.relation, "columns": columns, "counted": False}
            lines = replace(lines, described=work.table("described", "sources/described", **shape))
        return late.with_descriptions(work, lines, keys) if keys else lines
