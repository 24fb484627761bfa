"""The options of a run, each declared once. The command line and `P_run` follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from decimal import Decimal
from typing import Any, Self

from sqlapriori.core.errors import UsageError
from sqlapriori.core.kinds import (
    COLUMN,
    COLUMNS,
    CONFIDENCE,
    COUNT,
    FRACTION,
    ITEMS,
    LIFT,
    LOOKUPS,
    SIZE,
    SWITCH,
    TEXT,
    TEXTS,
    THREADS,
    Kind,
    flag,
    one_of,
)

ALGORITHMS = ("packed", "apriori", "tid", "hybrid", "ais", "setm")
DATE_ORDERS = ("dmy", "mdy", "ymd")
EVERY_COLUMN = "*"
LAYOUTS = ("long", "baskets", "onehot", "categorical")
DEFAULT_CONFIDENCE = 0.5
DEFAULT_MAX_RESULTS = 20_000_000
# In a group of a few baskets, any single basket would pass a fractional threshold.
DEFAULT_GROUP_COUNT = 5


@dataclass(frozen=True)
class Option:
    kind: Kind
    help: str
    metavar: str | None
    default: object
    # What a result stored before the option existed was mined by.
    before: object
    panel: "Panel"


@dataclass(frozen=True)
class Panel:
    """A section of `--help`. Calling it declares an option there."""

    title: str

    def __call__(
        self,
        kind: Kind,
        help: str,
        metavar: str | None = None,
        default: object = None,
        before: object = ...,
    ) -> Any:
        default = () if kind.stored_as.endswith("[]") else default
        before = default if before is ... else before
        option = Option(kind, help, metavar or kind.metavar, default, before, self)
        return field(default=default, metadata={"option": option})


SOURCE, FILES = Panel("Source"), Panel("Files")
ITEMSETS, RULES = Panel("Itemsets"), Panel("Rules")
RETAIL, OUTPUT, RESOURCES = Panel("Groups and amounts"), Panel("Output"), Panel("Resources")


@dataclass(frozen=True)
class Options:
    """Every option that `P_run` records, checked and in one form."""

    table: str | None = SOURCE(TEXT, "The table or view to mine.", "NAME")
    query: str | None = SOURCE(TEXT, "A SELECT to mine.", "SQL")
    where: str | None = SOURCE(TEXT, "A condition on the source's rows.", "SQL")
    join: tuple[str, ...] = SOURCE(
        LOOKUPS, "A lookup, such as products, whose columns the other options can name. Repeatable."
    )
    on: tuple[str, ...] = SOURCE(
        TEXTS, "Each --join's key: COLUMN, or OURS=THEIRS. Default: the one shared name.", "KEY"
    )
    define: tuple[str, ...] = SOURCE(
        TEXTS,
        '"EXPRESSION AS name", which any option can name, or hold in place of a column.',
        "SQL",
    )
    transaction: tuple[str, ...] = SOURCE(
        COLUMNS, "The column that names the basket. Repeat it for a composite key."
    )
    item: tuple[str, ...] = SOURCE(
        COLUMNS, "The item column. Repeat it to choose onehot or categorical columns."
    )
    layout: str | None = SOURCE(
        one_of(LAYOUTS), f"One of {', '.join(LAYOUTS)}. Inferred where plain."
    )
    label: str | None = SOURCE(COLUMN, "A column with each item's display name.")
    category: str | None = SOURCE(COLUMN, "A column with each item's category.")
    item_separator: str | None = SOURCE(TEXT, "Split a text column into a basket's items.")
    bins: int | None = SOURCE(COUNT, "Cut categorical number columns into N ranges.")

    encoding: str | None = FILES(TEXT, "Any Python codec, such as cp1252. Default: UTF-8.", "NAME")
    delimiter: str | None = FILES(TEXT, "The column separator. Default: detected.", "CHAR")
    header: bool | None = FILES(SWITCH, "Whether the first row names the columns.")
    sheet: str | None = FILES(TEXT, "The sheet of an xlsx file. Default: the first.", "NAME")
    decimal: str | None = FILES(
        one_of((".", ",")), "The decimal mark, where amounts such as 1,250 leave it open.", "MARK"
    )
    date_order: str | None = FILES(
        one_of(DATE_ORDERS),
        f"{', '.join(DATE_ORDERS)}, where dates such as 1/2/2024 leave it open.",
        "ORDER",
    )

    min_support: float | None = ITEMSETS(
        FRACTION,
        "As 0.01 or 1%. Default: chosen from the data, unless --min-count or --top-k is given.",
    )
    min_count: int | None = ITEMSETS(
        COUNT, f"The threshold in baskets. Default with --by: {DEFAULT_GROUP_COUNT}."
    )
    top_k: int | None = ITEMSETS(COUNT, "No threshold: the K commonest itemsets of 2+ items.", "K")
    max_length: int | None = ITEMSETS(COUNT, "The most items in an itemset.")
    exclude: tuple[str, ...] = ITEMSETS(ITEMS, "An item to leave out. Its baskets still count.")
    algorithm: str = ITEMSETS(
        one_of(ALGORITHMS), f"How to count: {', '.join(ALGORITHMS)}.", default=ALGORITHMS[0]
    )
    rules: bool = ITEMSETS(SWITCH, "Whether to derive rules.", default=True)

    min_confidence: float | None = RULES(
        CONFIDENCE,
        f"As 0.5 or 50%. Default: chosen with the support, or else {DEFAULT_CONFIDENCE:.0%}.",
    )
    min_lift: float | None = RULES(LIFT, "The lowest lift of a rule.")
    min_customers: int | None = RULES(COUNT, "The fewest distinct --customer values of a rule.")
    max_consequent: int | None = RULES(COUNT, "The most items on a rule's right side.")
    antecedent: tuple[str, ...] = RULES(ITEMS, "The left side holds only these items.")
    consequent: tuple[str, ...] = RULES(ITEMS, "The right side holds only these items.")
    containing: tuple[str, ...] = RULES(ITEMS, "Keep rules that hold one of these items.")
    non_redundant: bool = RULES(
        SWITCH, "Drop a rule unless it beats every simpler one.", default=False
    )
    significant: float | None = RULES(
        FRACTION, "Keep rules that pass Fisher's exact test, with Holm's correction.", "ALPHA"
    )
    max_results: int = RULES(
        COUNT,
        f"Refuse a run with more itemsets or rules. Default: {DEFAULT_MAX_RESULTS:,}.",
        default=DEFAULT_MAX_RESULTS,
    )

    by: str | None = RETAIL(COLUMN, "Mine each value of this column apart.")
    weight: str | None = RETAIL(COLUMN, "How many times each basket counts.")
    value: str | None = RETAIL(COLUMN, "An amount to sum over each itemset's lines.")
    customer: str | None = RETAIL(COLUMN, "Who bought: count distinct customers too.")
    taxonomy: str | None = RETAIL(TEXT, "A table or file: the item, then its ancestors.", "SOURCE")
    ancestor: tuple[str, ...] = RETAIL(
        COLUMNS,
        "A column of --taxonomy to use; repeatable. Default: all that hold no numbers.",
        before=(EVERY_COLUMN,),
    )

    into: str | None = OUTPUT(
        TEXT, "The result tables' prefix. Default: the source's name.", "PREFIX"
    )
    incremental: str | None = OUTPUT(
        COLUMN, "A column that only grows as rows are added: later runs mine only the new rows."
    )

    memory_limit: int | None = RESOURCES(SIZE, "Such as 1GB. Default: the engine's.")
    threads: int | None = RESOURCES(THREADS, "Default: the engine's.")
    temp_dir: str | None = RESOURCES(TEXT, "Where to spill. Default: beside the results.", "FOLDER")

    @classmethod
    def parse(cls, given: Mapping[str, object]) -> Self:
        """Check what the user gave. None stands for the default; other names are passed over."""
        values = {
            name: option.kind.parse(name, given[name])
            for name, option in OPTIONS.items()
            if given.get(name) is not None
        }
        if "top_k" in values:
            if "min_support" in values:
                raise UsageError("--top-k finds its own threshold: leave out --min-support.")
            if values.get("max_length") == 1:
                raise UsageError("--top-k ranks itemsets of two or more items: raise --max-length.")
        if "min_customers" in values and "customer" not in values:
            raise UsageError("--min-customers needs a run with --customer, to name their column.")
        if not cls(**values).leaves_threshold:
            values.setdefault("min_confidence", DEFAULT_CONFIDENCE)
            values.setdefault("min_count", DEFAULT_GROUP_COUNT if "by" in values else None)
        return cls(**values)

    @property
    def leaves_threshold(self) -> bool:
        """Whether it is for the run to choose the support."""
        return not (self.min_support or self.min_count or self.top_k)


OPTIONS: dict[str, Option] = {option.name: option.metadata["option"] for option in fields(Options)}


def _in(panel: Panel) -> tuple[str, ...]:
    return tuple(name for name, option in OPTIONS.items() if option.panel == panel)


# `derive-rules` takes the first, and every command the second.
RULE_OPTIONS, RESOURCE_OPTIONS = _in(RULES), _in(RESOURCES)
FILE_OPTIONS = _in(FILES)
THRESHOLDS = ("min_support", "min_count", "min_confidence", "max_length")


def threshold_flags(options: Options) -> str:
    """The thresholds as the command line takes them."""
    values = {name: getattr(options, name) for name in THRESHOLDS}
    return " ".join(
        f"{flag(name)} {value if isinstance(value, int) else _percent(value)}"
        for name, value in values.items()
        if value is not None
    )


def _percent(share: float) -> str:
    return f"{Decimal(repr(share)).scaleb(2).normalize():f}%"
