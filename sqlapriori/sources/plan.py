"""Which column plays which part, and how to say so in options."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlapriori.core.errors import UsageError
from sqlapriori.core.kinds import flag
from sqlapriori.core.options import Options
from sqlapriori.engines.base import Column
from sqlapriori.sources.columns import listing
from sqlapriori.sources.origin import Origin

# The options that name one column each. `Plan` has a field for every one.
PARTS = ("label", "category", "by", "weight", "value", "customer", "incremental")
_ONLY_FOR = {
    "label": "long",
    "category": "long",
    "value": "long",
    "item_separator": "baskets",
    "bins": "categorical",
}


@dataclass(frozen=True)
class Plan:
    """Which column plays which part. Without `basket`, each row is a basket."""

    layout: str
    basket: Sequence[Column]
    items: Sequence[Column]
    label: Column | None
    category: Column | None
    by: Column | None
    weight: Column | None
    value: Column | None
    customer: Column | None
    incremental: Column | None
    # What fills the ends of short rows, such as NA.
    padding: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def carried(self) -> dict[str, Column]:
        """The columns that the lines of every layout take along, by their names there."""
        given = {"segment": self.by, "customer": self.customer, "mark": self.incremental}
        return {name: column for name, column in given.items() if column}

    @property
    def columns(self) -> list[Column]:
        """Every column that plays a part."""
        parts = (getattr(self, part) for part in PARTS)
        return list(dict.fromkeys([*self.basket, *self.items, *filter(None, parts)]))


def check_layout_options(options: Options, layout: str | None) -> None:
    for option, only in _ONLY_FOR.items():
        if layout and layout != only and getattr(options, option):
            raise UsageError(f"{flag(option)} is for the {only} layout, not for {layout}.")
    if layout == "long" and len(options.item) > 1:
        raise UsageError("The long layout has one --item column.")


def stated_layout(options: Options) -> str | None:
    """The layout that the user gave, or that an option leaves no doubt about."""
    implied = "categorical" if options.bins else "baskets" if options.item_separator else None
    return options.layout or implied


def recorded(plan: Plan, origin: Origin, options: Options) -> Options:
    """The options that give this plan again without any inference."""
    return replace(
        options,
        layout=plan.layout,
        transaction=tuple(column.name for column in plan.basket),
        item=options.item if origin.listed_as else tuple(column.name for column in plan.items),
        by=plan.by.name if plan.by else None,
    )


def choices(plan: Plan, origin: Origin, options: Options) -> str | None:
    """What was inferred, in the words of the options."""
    said, spread = list(origin.inferred), ""
    if plan.layout == "long":
        if not (options.transaction and options.item):
            said.append(long_options(plan.basket, plan.items))
    else:
        items_known = origin.listed_as or options.item
        if not (items_known and stated_layout(options)):
            said.append(f"--layout {plan.layout}")
        if plan.basket and not options.transaction:
            said.append(transaction_options([column.name for column in plan.basket]))
        if not items_known and len(plan.items) == 1:
            said.append(f"--item {shlex.quote(plan.items[0].name)}")
        elif not items_known:
            spread = f", with items from {len(plan.items):,} columns"
        used = set(plan.columns)
        unused = [column for column in origin.columns if column not in used]
        if unused and (spread or (said and origin.listed_as and not options.where)):
            spread += f" (not {listing(unused, types=False)})"
    return f"Using {' '.join(said)}{spread}" if said else None


def long_options(basket: Sequence[Column], items: Sequence[Column]) -> str:
    keys = transaction_options([column.name for column in basket] or ["COLUMN"])
    item = shlex.quote(items[0].name) if items else "COLUMN"
    return f"{keys} --item {item}"


def transaction_options(keys: Sequence[str]) -> str:
    return " ".join(f"--transaction {shlex.quote(key)}" for key in keys)
