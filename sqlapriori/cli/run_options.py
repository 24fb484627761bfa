"""The options of `run` and `derive-rules`, by panel of the help text."""

from collections.abc import Callable
from typing import Annotated, Any

import typer

from sqlapriori.core.options import ALGORITHMS, LAYOUTS


def _panel(title: str) -> Callable[..., Any]:
    def option(metavar: str | None, help: str, *names: str) -> Any:
        return typer.Option(*names, metavar=metavar, help=help, rich_help_panel=title)

    return option


_source, _file = _panel("Source"), _panel("Files")
_itemsets, _rules = _panel("Itemsets"), _panel("Rules")
_retail, _output, _engine = _panel("Groups and amounts"), _panel("Output"), _panel("Resources")

Text = str | None
Texts = list[str] | None
Count = int | None

Files = Annotated[
    Texts, typer.Argument(metavar="[FILE]...", help="Files or globs to mine; - is standard input.")
]
Table = Annotated[Text, _source("NAME", "The table or view to mine.")]
Query = Annotated[Text, _source("SQL", "A SELECT to mine.")]
Where = Annotated[Text, _source("SQL", "A condition on the source's rows.")]
Transaction = Annotated[
    Texts, _source("COLUMN", "The column that names the basket. Repeat it for a composite key.")
]
Item = Annotated[
    Texts, _source("COLUMN", "The item column. Repeat it to choose onehot or categorical columns.")
]
Layout = Annotated[Text, _source("NAME", f"One of {', '.join(LAYOUTS)}. Inferred where plain.")]
Label = Annotated[Text, _source("COLUMN", "A column with each item's display name.")]
ItemSeparator = Annotated[Text, _source("TEXT", "Split a text column into a basket's items.")]
Bins = Annotated[Count, _source("N", "Cut categorical number columns into N ranges.")]

Encoding = Annotated[Text, _file("NAME", "Any Python codec, such as cp1252. Default: UTF-8.")]
Delimiter = Annotated[Text, _file("CHAR", "The column separator. Default: detected.")]
Header = Annotated[
    bool | None, _file(None, "Whether the first row names the columns.", "--header/--no-header")
]
Sheet = Annotated[Text, _file("NAME", "The sheet of an xlsx file. Default: the first.")]

MinSupport = Annotated[
    Text, _itemsets("SHARE", "As 0.01 or 1%. Default: 1%, unless --min-count or --top-k is given.")
]
MinCount = Annotated[Count, _itemsets("N", "The threshold in baskets. Default with --by: 5.")]
TopK = Annotated[Count, _itemsets("K", "No threshold: the K commonest itemsets of 2+ items.")]
MaxLength = Annotated[Count, _itemsets("N", "The most items in an itemset.")]
Exclude = Annotated[Texts, _itemsets("ITEM", "An item to leave out. Its baskets still count.")]

WithRules = Annotated[bool, _rules(None, "Whether to derive rules.", "--rules/--no-rules")]
MinConfidence = Annotated[Text, _rules("SHARE", "As 0.5 or 50%. A new run's default: 50%.")]
MinLift = Annotated[float | None, _rules("LIFT", "The lowest lift of a rule.")]
MaxConsequent = Annotated[Count, _rules("N", "The most items on a rule's right side.")]
Antecedent = Annotated[Texts, _rules("ITEM", "The left side holds only these items.")]
Consequent = Annotated[Texts, _rules("ITEM", "The right side holds only these items.")]
Containing = Annotated[Texts, _rules("ITEM", "Keep rules that hold one of these items.")]
NonRedundant = Annotated[
    bool | None,
    _rules(None, "Drop a rule unless it beats every simpler one.", "--non-redundant"),
]
Significant = Annotated[
    Text, _rules("ALPHA", "Keep rules that pass Fisher's exact test, with Holm's correction.")
]
Reset = Annotated[
    bool, _rules(None, "Start from the default rule options, not the stored ones.", "--reset")
]

By = Annotated[Text, _retail("COLUMN", "Mine each value of this column apart.")]
Weight = Annotated[Text, _retail("COLUMN", "How many times each basket counts.")]
Value = Annotated[Text, _retail("COLUMN", "An amount to sum over each itemset's lines.")]
Taxonomy = Annotated[Text, _retail("SOURCE", "A table or file: the item, then its ancestors.")]

Into = Annotated[Text, _output("PREFIX", "The result tables' prefix. Default: the source's name.")]
OutputDb = Annotated[
    Text, _output("FILE", "Another DuckDB file for the results; the source stays read-only.")
]
SaveSql = Annotated[Text, _output("FILE", "Write the run as an SQL script that replays it.")]
Json = Annotated[bool, _output(None, "Print the summary as JSON.", "--json")]
Quiet = Annotated[bool, _output(None, "Print only notes and errors.", "--quiet")]

Algorithm = Annotated[str, _engine("NAME", f"How to count: {', '.join(ALGORITHMS)}.")]
MemoryLimit = Annotated[Text, _engine("SIZE", "Such as 1GB. Default: the engine's.")]
Threads = Annotated[Count, _engine("N", "Default: the engine's.")]
TempDir = Annotated[Text, _engine("FOLDER", "Where to spill. Default: beside the results.")]
MaxResults = Annotated[
    Count, _engine("N", "Refuse a run with more itemsets or rules. Default: 20,000,000.")
]
