"""The stored format: narrow tables, named `P__*`, under the views that users read.

A rule is stored as ids and counts, so a million of them are written in a moment, and what
is derived from the itemsets costs nothing until it is read.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from sqlapriori.core.errors import UsageError
from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name, Sql
from sqlapriori.core.wording import MEASURES
from sqlapriori.engines.base import Definition
from sqlapriori.store.relations import Store
from sqlapriori.store.suffixes import CONDENSED, DERIVED

FORMAT_VERSION = 2
RECOMMENDATION_COLUMNS = (
    *("rank", "item", "label", "confidence", "lift", "count", "antecedent", "consequent"),
    *("antecedent_labels", "consequent_labels", "rule"),
)

PARTNER_COLUMNS = ("partner", "partner_label")

_RESULT_COLUMNS = {
    *MEASURES,
    *RECOMMENDATION_COLUMNS,
    *("items", "labels", "length", "p_value", "value", "transactions", "min_count", "itemsets"),
}


@dataclass(frozen=True)
class Shape:
    """The optional columns of a result."""

    by: Name | None
    labelled: bool
    valued: bool
    with_customers: bool
    categorized: bool
    # Whether items that share a label have names that tell them apart, which format 1 lacks.
    named: bool
    # Whether an item has its number of lines, and so may lack a count. In format 1 none does.
    with_lines: bool

    @property
    def names(self) -> Sql:
        """The column of the itemsets that a rule's text is made from."""
        return Sql("names" if self.named else "labels" if self.labelled else "items")

    def by_beside(self, columns: Collection[str]) -> Name | None:
        """The group's column in a table with these others, whose names --by may well have."""
        taken = self.by and self.by.last.lower() in columns
        return Name(f"group_{self.by}") if taken else self.by

    @classmethod
    def of(cls, options: Options, format_version: int = FORMAT_VERSION) -> "Shape":
        by = (options.by or "").lower()
        taken = {*_RESULT_COLUMNS, *(("category", "cross_category") if options.category else ())}
        taken |= {"customers"} if options.customer else set()
        if by in taken or (by.removeprefix("item_").isdigit() and by.startswith("item_")):
            raise UsageError(
                f"--by {options.by}: the results have a column of that name already. "
                f'Give it another name, by ending it in "AS {options.by}_group".'
            )
        return cls(
            by=Name(options.by) if options.by else None,
            labelled=bool(options.label),
            valued=bool(options.value),
            with_customers=bool(options.customer),
            categorized=bool(options.category),
            named=bool(options.label) and format_version > 1,
            with_lines=format_version > 1,
        )


@dataclass(frozen=True)
class Stored:
    """The narrow tables that recommendations are made from."""

    groups: Name
    all_items: Name
    itemsets: Name
    rules: Name
    ancestors: Name | None

    @classmethod
    def of(cls, name: Callable[[str], Name], options: Options) -> "Stored":
        ancestors = name("_ancestors") if options.taxonomy else None
        return cls(name("_groups"), name("_items"), name("_itemsets"), name("_rules"), ancestors)


def table(store: Store, suffix: str, template: str = "store/copy", **values: object) -> Definition:
    return store.define(suffix, "table", store.engine.dialect.render(template, values))


def itemset_views(store: Store, options: Options, longest: int) -> list[Definition]:
    def view(suffix: str, template: str | None = None, **values: object) -> Definition:
        return _view(store, Shape.of(options), suffix, template or suffix, **values)

    return [
        *([view("groups")] if options.by else []),
        view("items"),
        view("itemsets"),
        *(
            view(f"l{k}", "level", k=k)
            for k in range(1, max(1, longest, store.longest_level()) + 1)
        ),
        *(view(kind, "condensed", kind=kind) for kind in CONDENSED),
        *(derived_view(store, options, Shape.of(options), suffix) for suffix in DERIVED),
    ]


def derived_view(store: Store, options: Options, shape: Shape, suffix: str) -> Definition:
    return store.define(suffix, "view", derived(store, options, shape, suffix, store.in_view))


def derived(
    store: Store, options: Options, shape: Shape, suffix: str, name: Callable[[str], Name]
) -> str:
    """The query of a view that format 1 lacks, or has in a form that needs far more memory."""
    values = {
        **{table: name(f"_{table}") for table in ("groups", "items", "itemsets")},
        "shape": shape,
        "by": shape.by_beside(PARTNER_COLUMNS),
        "max_length": options.max_length,
        "kin": name("_kin") if options.taxonomy else None,
    }
    return store.engine.dialect.render(f"store/{suffix}", values)


def rule_relations(
    store: Store, options: Options, shape: Shape, rules: Name, findings: Name
) -> list[Definition]:
    return [
        table(store, "_rules", table=rules),
        table(store, "_findings", table=findings),
        *rule_views(store, options, shape),
    ]


def rule_views(store: Store, options: Options, shape: Shape) -> list[Definition]:
    tested, best = bool(options.significant), store.in_view("_findings")
    return [
        _view(store, shape, "rules", "rules", tested=tested, ranked=False),
        _view(store, shape, "findings", "rules", tested=tested, ranked=True, rules=best),
    ]


def _view(store: Store, shape: Shape, suffix: str, template: str, **values: object) -> Definition:
    stored = {name: store.in_view(f"_{name}") for name in ("groups", "items", "itemsets", "rules")}
    values = {"shape": shape, **stored, **values}
    return store.define(suffix, "view", store.engine.dialect.render(f"store/{template}", values))
