"""What one column of the lines decides is looked up once for each of its values.

That is a label, a category or the item itself, from a lookup on the product.
"""

from dataclasses import dataclass, replace
from typing import Self

from sqlapriori.core.templates import Name
from sqlapriori.sources.joins import Join, needed_for
from sqlapriori.sources.plan import Plan
from sqlapriori.sources.scope import Formula, Scope
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Keyed, Lines


@dataclass(frozen=True)
class Late:
    # By the column of the lines that each stands for.
    formulas: dict[str, Formula]
    joins: list[Join]
    # The plan without them, in which the item is their key.
    plan: Plan

    @classmethod
    def of(cls, plan: Plan, scope: Scope, added: dict[str, Formula], joins: list[Join]) -> Self:
        def key_of(name: str) -> str | None:
            used, own = needed_for(joins, [added[name]]) if name in added else ([], set())
            return own.pop() if used and len(own) == 1 else None

        formulas, key = {}, plan.items[0].name
        if plan.layout != "long":
            return cls({}, [], plan)
        if key in added:
            # An expression might make an item of a line with no key, which no join would find.
            found = key_of(key) if added[key].is_column else None
            if not found or found in added:
                return cls({}, [], plan)
            formulas["item"], key = added[key], found
            plan = replace(plan, items=[scope.named(key, "--on").column])
        for part in ("label", "category"):
            if (column := getattr(plan, part)) and key_of(column.name) == key:
                formulas[part] = added[column.name]
                plan = replace(plan, **{part: None})  # type: ignore[arg-type]
        return cls(formulas, needed_for(joins, formulas.values())[0], plan)

    def looked_up(
        self, work: Workspace, lines: Lines, counted: list[Join]
    ) -> tuple[Name, list[str]]:
        """A row for each key with all that it decides, and notes on the unmatched lines."""
        quote, key = work.engine.dialect.quote, Name(self.plan.items[0].name)
        rows: Name = work.table("keys", "sources/join/keys", lines=lines, key=key)
        for join in self.joins:
            rows = join.attached(rows)
        notes = [note for join in counted for note in join.unmatched(rows, by_key=True)]
        values = {"item_key": quote(key), "item": quote(key), "lines": "sqlapriori_lines"}
        values |= {part: f"(\n{formula.sql}\n)" for part, formula in self.formulas.items()}
        columns = ", ".join(f"{value} AS {quote(Name(name))}" for name, value in values.items())
        return work.engine.create_scratch("keys", f"SELECT {columns} FROM {quote(rows)}")[0], notes

    def with_items(self, work: Workspace, lines: Lines, keys: Name) -> Lines:
        if "item" not in self.formulas:
            return lines
        others = [Name(c.name) for c in work.columns(lines.relation) if c.name != "item"]
        relation = work.view("lines", "sources/join/items", lines=lines, others=others, keys=keys)
        (without_item,) = work.row("sources/join/without_item", keys=keys)
        keyed = Keyed(relation, lines.relation, keys)
        return replace(lines, relation=relation, keyed=keyed, without_item=int(without_item))

    def with_descriptions(self, work: Workspace, lines: Lines, keys: Name) -> Lines:
        parts = self.formulas.keys() - {"item"}
        if not parts:
            return lines
        columns = [Name(part) for part in sorted(parts)]
        if "item" in self.formulas:
            keys = work.view(
                "described", "sources/described", rows=keys, columns=columns, counted=True
            )
        shape = {"late": keys, "columns": columns, "lines": lines}
        return replace(
            lines,
            described=work.table("described", "sources/join/described", **shape),
            labelled=lines.labelled or "label" in parts,
            categorized=lines.categorized or "category" in parts,
        )
