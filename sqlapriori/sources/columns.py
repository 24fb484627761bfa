"""Find the columns that the user named, and tell from names and values what the others are."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TypeVar

from sqlapriori.core.errors import SqlAprioriError, did_you_mean
from sqlapriori.core.options import Options
from sqlapriori.engines.base import Column

# These match a name in lower case, without its spaces and punctuation.
_ID = "(id|no|nr|num|number|key|code)"
BASKET_NAMES = re.compile(
    f"tid|(transaction|trans|txn|tx|basket|order|invoice|receipt|ticket|cart|bill|session){_ID}?"
)
ITEM_NAMES = re.compile(
    f"stockcode|(item|lineitem|product|sku|article)({_ID}|name|title|description|desc)?"
)
# Of those, the ones that give way to any other.
LESSER_ITEM_NAMES = re.compile("lineitem.*|.*title")
LABEL_NAMES = re.compile(".*(name|title|description|desc)")
LIST_NAMES = re.compile("(item|product|sku|article)(s|ids|names|list|set)")
SLOT_NAMES = re.compile(r"(item|product|sku|article)\d+")
# What may name a row or a basket, but is not enough to infer one from among several columns.
ID_NAMES = re.compile(
    f"{BASKET_NAMES.pattern}|id|index|unnamed0|(row|customer|user|member|household|visit){_ID}?"
)
# What numbers the rows, if its values ascend. Of "#", no letter is left.
ROW_NAMES = re.compile(f"(s|sr|sl|serial|row|line|record)?{_ID}?|index|unnamed0|.+id")
MEASURE_NAMES = re.compile(
    ".*(quantity|qty|price|amount|total|count|value|revenue|sales|cost|date|time|timestamp)"
)
# Not yes and no: those are as likely to be answers, of which "no" is an item too.
_FLAG = re.compile(r"(true|false|na|n/a|nan|[01](\.0+)?(e[-+]?0+)?)?", re.IGNORECASE)
_MAY_BE_FLAG = re.compile(r"[-\d.,]?[\d.,]*|[tfynx?]|yes|no|true|false", re.IGNORECASE)
_PADDINGS = ("NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "None")
# Shops' exports of order lines, where several columns sound alike: the basket, the item, and
# what else gives the export away.
_EXPORTS = (
    ("orderid", "lineitemname"),  # Squarespace
    ("name", "lineitemname"),  # Shopify
    ("ordernumber", "itemname", "itemcost"),  # WooCommerce
    ("ordernumber", "productname", "itemcost"),
    ("ordernumber", "itemtitle", "itemnumber"),  # eBay
    ("orderid", "itemname", "listingid"),  # Etsy, whose Transaction ID is a line's
    ("transactionid", "item", "pricepointname"),  # Square
    ("transactionid", "item", "paymentid"),
    ("amazonorderid", "productname"),
    ("orderid", "productname", "orderitemid", "sku"),  # Amazon
)
_MOST_LISTED = 30
_Key = TypeVar("_Key")


def listing(columns: Sequence[Column], *, types: bool = True) -> str:
    shown = [f"{c.name} ({c.type})" if types else c.name for c in columns[:_MOST_LISTED]]
    more = len(columns) - len(shown)
    return ", ".join(shown) + (f", and {more:,} more" if more else "")


def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def matching(names: Sequence[str], wanted: str) -> list[int]:
    """Where a name is: as typed, or failing that in another case, or else spaced otherwise."""
    if wanted in names:
        return [names.index(wanted)]
    for fold in (str.casefold, lambda name: re.sub(r"[\s_-]", "", name.casefold())):
        if found := [place for place, name in enumerate(names) if fold(name) == fold(wanted)]:
            return found
    return []


def named(columns: Sequence[Column], name: str, option: str, *, types: bool = True) -> Column:
    names = [column.name for column in columns]
    places = matching(names, name)
    if len(places) != 1:
        raise SqlAprioriError(
            f"{option}: there is no column {name!r}.{did_you_mean(name, names)} "
            f"The columns are: {listing(columns, types=types)}."
        )
    return columns[places[0]]


def is_called(name: str, *patterns: re.Pattern[str]) -> bool:
    bare = plain(name)
    return any(pattern.fullmatch(bare) for pattern in patterns)


def resembling(columns: Sequence[Column], names: re.Pattern[str]) -> list[Column]:
    return [column for column in columns if is_called(column.name, names)]


def are_flags(values: Iterable[str | None]) -> bool:
    """Whether these could only be the cells of a one-hot table."""
    return all(_FLAG.fullmatch(value or "") for value in set(values))


def onehot_among(values: Mapping[_Key, Sequence[str]]) -> list[_Key]:
    """The columns of flags, if any others are a few of words or dates. Otherwise none."""
    flags = [column for column in values if are_flags(values[column])]
    others = [cell for column in values.keys() - flags for cell in values[column] if cell]
    few = 4 * (len(values) - len(flags)) <= len(values)
    return flags if few and not any(map(_MAY_BE_FLAG.fullmatch, others)) else []


def ascend(values: Sequence[str], step: int | None = None) -> bool:
    """Whether these are whole numbers, each above the one before: by `step`, if one is given."""
    if len(values) < 2 or not all(value.isdecimal() and len(value) < 20 for value in values):
        return False
    rises = {int(above) - int(below) for below, above in pairwise(values)}
    return rises == {step} if step else min(rises) > 0


def names_rows(name: str, values: Sequence[str], *, first: bool) -> bool:
    """Whether a column holds ids or row numbers, rather than items or their quantities."""
    # In a one-hot table, "ticket" and "cart" may be things that were sold.
    if are_flags(values):
        return is_called(name, ID_NAMES) and plain(name).endswith(("id", "index", "unnamed0"))
    if is_called(name, ID_NAMES) or (is_called(name, ROW_NAMES) and ascend(values)):
        return True
    return first and len(values) > 2 and ascend(values, 1)


def padding(rows: Sequence[Sequence[str]]) -> str | None:
    """A word such as NA, if it makes the rows equally long and occurs only at their ends."""
    for word in _PADDINGS if len(set(map(len, rows)) - {0}) == 1 else ():
        if {cell for row in rows if word in row for cell in row[row.index(word) :]} == {word}:
            return word
    return None


def shop_export(columns: Sequence[Column]) -> tuple[list[Column], list[Column]]:
    """The basket and the item of a well-known export, if this is one."""
    by_name = {plain(column.name): column for column in columns}
    for basket, item, *others in _EXPORTS:
        if by_name.keys() >= {basket, item, *others}:
            return [by_name[basket]], [by_name[item]]
    return [], []


def about_baskets(options: Options) -> list[str]:
    """The columns that the options name for anything but items."""
    extras = (options.label, options.category, options.by, options.weight, options.value)
    return [*options.transaction, *filter(None, (*extras, options.customer, options.incremental))]


def role(column: str, options: Options) -> str:
    """What a column is likely to hold, which decides whether Total in it is a value."""
    is_id = is_called(column, BASKET_NAMES) or plain(column) in ("id", "index")
    if is_id or matching(options.transaction, column):
        return "id"
    named = is_called(column, ITEM_NAMES, LIST_NAMES, SLOT_NAMES)
    return "item" if named or options.item == (column,) else ""
