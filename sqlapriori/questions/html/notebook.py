"""What a notebook shows for a result and for its tables."""

from typing import TYPE_CHECKING

from sqlapriori.core.wording import MEASURES
from sqlapriori.questions.html.markup import Grid, grid, render

if TYPE_CHECKING:
    from sqlapriori.questions.stored import StoredResult
    from sqlapriori.questions.table import ResultTable

ROWS = 10
# `to_pandas()` has them all.
_LEFT_OUT = {*MEASURES, "labels", "antecedent_labels", "consequent_labels", "rule"} - {
    "count",
    "support",
    "confidence",
    "lift",
}


def result_html(result: "StoredResult") -> str:
    """The totals and notes, over the first rules or, if there are none, the first itemsets."""
    run = result.run
    table, total, noun = (
        (result.rules, run.rule_count, "rule")
        if run.rule_count
        else (result.itemsets, run.itemset_count, "itemset")
    )
    return render("notebook.html", result=result, first=_first(table), total=total, noun=noun)


def table_html(table: "ResultTable") -> str:
    """The first rows, and how many there are."""
    return render("notebook.html", result=None, first=_first(table), total=len(table), noun="row")


def _first(table: "ResultTable") -> Grid:
    names = [column.name for column in table.columns if column.name not in _LEFT_OUT]
    return grid(table.head(ROWS), names, table.distinct_names())
