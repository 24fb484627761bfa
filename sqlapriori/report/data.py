"""Read a result into the rows that scripts/data.js unpacks."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from itertools import chain, islice
from typing import Any

from sqlapriori.core.kinds import item_text
from sqlapriori.questions.export import FORMULA
from sqlapriori.questions.stored import StoredResult
from sqlapriori.questions.table import ResultTable
from sqlapriori.report import selection
from sqlapriori.store.offers import USUAL_LIMIT
from sqlapriori.workspace import Workspace

# With selection.MOST_RULES, these keep the file under 15 MB.
MOST_FINDINGS = 10_000
MOST_PARTNERS = 100_000
MOST_CHANGES = 5_000
# The page shows an item's first five, and has the next for when some are filtered out.
_PARTNERS_OF_EACH = 20
# So many of the commonest are listed even if no row names them, so that they can be found.
_LISTED_ITEMS, _LISTED_GROUPS = 20_000, 1_000
_COUNTS = ("count", "antecedent_count", "consequent_count")
_EVALUATED = ("method", "baskets", "k", "hit_rate", "hit_rate_low", "hit_rate_high", "coverage")
_COMPARED = ("count", "support", "confidence", "lift")

Row = Mapping[str, Any]


class _Listing:
    """Numbers for the items or groups that the page needs, out of all that are `known`."""

    def __init__(self, known: dict[str | None, list[Any]], always: int) -> None:
        self.known = known
        self._numbers = {key: number for number, key in enumerate(islice(known, always))}

    def number(self, key: str | None) -> int:
        return self._numbers.setdefault(key, len(self._numbers))

    def rows(self) -> list[list[Any]]:
        return [self.known[key] for key in self._numbers]


class Embedding:
    """What the page holds of a result. Its rows name items and groups by number."""

    def __init__(self, result: StoredResult) -> None:
        self._result, self._run = result, result.run
        options = result.run.options
        given = {
            "customers": options.customer,
            "value": options.value,
            "p_value": options.significant,
            "rank": result.has_findings,
        }
        self._numbers = [*_COUNTS, *(name for name in given if given[name])]
        self._categories: dict[str, int] = {}
        self._items = _Listing(dict(self._products()), _LISTED_ITEMS)
        groups = dict(self._largest_groups())
        with_itemsets = sum(itemsets > 0 for *_, itemsets in groups.values())
        self._groups = _Listing(groups, min(with_itemsets, _LISTED_GROUPS))
        # What `read` had to leave out.
        self.selection: selection.Selection | None = None
        self.lacks_partners = False

    def read(self) -> dict[str, Any]:
        result, options = self._result, self._run.options
        rows = {
            "rules": self._rules() if self._run.rule_count else [],
            "partners": self._partners(),
            "evaluation": self._evaluation() if result.has_evaluation else [],
            "changes": self._changes() if result.has_comparison else [],
        }
        products = self._items.rows()
        return rows | {
            "columns": ["group", "antecedent", "consequent", *self._numbers],
            "items": [name for name, *_ in products],
            "products": [facts for _, *facts in products],
            "categories": list(self._categories),
            "groups": [row[:2] for row in self._groups.rows()],
            "by": options.by,
            "labelled": bool(options.label),
            "prefix": result.prefix,
            "rule_count": self._run.rule_count,
            "has_every_pair": not self.selection or self.selection.has_every_pair,
            "formula": FORMULA,
        }

    def _rules(self) -> list[list[Any]]:
        """A finding's row ends in its rank."""
        result = self._result
        findings: Iterable[Row] = result.findings.head(MOST_FINDINGS) if result.has_findings else []
        rows = {
            self._sides(row): [_number(row[name]) for name in self._numbers if name in row]
            for row in chain(self._chosen_rules(), findings)
        }
        return [[*sides, *numbers] for sides, numbers in rows.items()]

    def _chosen_rules(self) -> Iterator[Row]:
        if self._run.rule_count <= selection.MOST_RULES:
            yield from self._result.rules
            return
        with self._result.open() as store:
            chosen = self.selection = selection.select(store, self._run)
            columns = (self._run.options.by, "antecedent", "consequent")
            order = tuple((name, False) for name in columns if name)
            yield from ResultTable(
                lambda: nullcontext(store), self._run, "rules", order, lambda _: chosen.rules
            )

    def _partners(self) -> list[list[int]]:
        """Each as the counts of a rule with one item on each side, largest groups first."""
        table = self._result.cross_sell(limit=_PARTNERS_OF_EACH)
        rows = []
        for row in table.sort("count").sort("rank", descending=False).head(MOST_PARTNERS):
            group, count, confidence = self._segment(row), row["count"], row["confidence"]
            baskets = self._groups.known[group][1]
            counts = [count, round(count / confidence), round(confidence * baskets / row["lift"])]
            items = self._numbered([row["item"], row["partner"]])
            rows.append([self._groups.number(group), *items, *counts])
            self.lacks_partners = len(rows) == MOST_PARTNERS and row["rank"] <= USUAL_LIMIT
        return sorted(rows, key=lambda row: row[0])

    def _evaluation(self) -> list[list[Any]]:
        return [
            [self._groups.number(self._segment(row)), *(row[name] for name in _EVALUATED)]
            for row in self._result.evaluation.sort("baskets").head(3 * _LISTED_GROUPS)
        ]

    def _changes(self) -> list[list[Any]]:
        return [
            [*self._sides(row), *([row[f"{name}_{set_}"] for name in _COMPARED] for set_ in "ab")]
            for row in self._result.comparison.where("changed", "=", True).head(MOST_CHANGES)
        ]

    def _products(self) -> Iterator[tuple[str | None, list[Any]]]:
        names = self._result.items.distinct_names()
        with self._result.open() as store:
            stored = {name: store.name(f"_{name}") for name in ("items", "itemsets")}
            rules = store.name("_rules") if self._run.rule_count else None
            select = Workspace(store.engine).render(
                "report/products", shape=self._run.shape, rules=rules, **stored
            )
            for item, label, category, baskets, total in store.engine.stream(select):
                code, known = item_text(item), self._categories
                name = names.get(code, label) if label and label.strip() else code
                number = known.setdefault(category, len(known)) if category else None
                yield (
                    code,
                    [name, int(baskets), int(total), number, *([code] if name != code else [])],
                )

    def _largest_groups(self) -> Iterator[tuple[str | None, list[Any]]]:
        """Those without itemsets come last."""
        if not self._run.options.by:
            yield None, ["", self._run.transactions, self._run.itemset_count]
            return
        groups = self._result.groups.sort("transactions")
        for row in sorted(groups, key=lambda row: not row["itemsets"]):
            key = self._segment(row)
            name = "(no value)" if key is None else key or "(blank)"
            yield key, [name, row["transactions"], row["itemsets"]]

    def _segment(self, row: Row) -> str | None:
        by = self._run.options.by
        # A table that has a column of that name for itself calls the group's group_NAME.
        value = row.get(f"group_{by}", row.get(by)) if by else None
        return None if value is None else item_text(value)

    def _numbered(self, items: list[object]) -> tuple[int, ...]:
        return tuple(self._items.number(item_text(item)) for item in items)

    def _sides(self, row: Row) -> tuple[object, ...]:
        sides = (self._numbered(row[side]) for side in ("antecedent", "consequent"))
        return self._groups.number(self._segment(row)), *sides


def _number(value: Any) -> float | None:
    return value if value is None or isinstance(value, int) else float(value)
