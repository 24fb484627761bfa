"""Recommend items for a whole table of baskets, and store them with the result.

Joining baskets to rules by an item would pair each basket with most rules. Instead the rules'
left sides form a prefix tree, and all baskets walk down it together, one depth a statement.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlapriori import sources
from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import Options
from sqlapriori.core.progress import Progress
from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.questions.answer import store_answer
from sqlapriori.questions.naming import key_names
from sqlapriori.questions.source import ELSEWHERE, OTHER_RANGES
from sqlapriori.store import layout, suffixes
from sqlapriori.store.record import Run
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Table, Workspace, spans
from sqlapriori.workspace.items import item_column
from sqlapriori.workspace.lines import Lines
from sqlapriori.workspace.slices import sliced

_BYTES_PER_LINE = 100
_BYTES_PER_BASKET = 200
_BYTES_PER_OFFER = 48
# Even with memory to spare: beyond this, a larger slice only costs page faults.
_LARGEST_SLICE = 1_000_000_000


@dataclass(frozen=True)
class _Tree:
    trie: Table
    # The best offer of each item at each node.
    leaves: Table
    depth: int
    offers_per_basket: float


def store_recommendations(
    store: Store, run: Run, source: Mapping[str, object], limit: int | None, progress: Progress
) -> Run:
    """Replace `P_recommendations`. `source` holds the options of `mine` that name the baskets."""
    store.refuse_to_overwrite(suffixes.RECOMMENDATIONS, replacing=suffixes.RECOMMENDATIONS)
    work = Workspace(store.engine)
    with store.engine.snapshot():
        progress.working("Reading the baskets")
        baskets = sources.read(work, None, _source_options(work, run.options, source), progress)
        store.engine.tune()
        progress.working("Matching rules")
        stored = layout.Stored.of(store.name, run.options)
        offers = work.table(
            "offers", "questions/batch/offers", stored=stored, labelled=bool(run.options.label)
        )
        ranked = _ranked(work, baskets.lines, offers, stored, run.transactions, limit)

    progress.working("Storing the recommendations")
    keys = key_names(baskets.options, layout.RECOMMENDATION_COLUMNS)
    definitions = layout.recommendation_relations(
        store, run.options, run.shape, offers, ranked, keys
    )
    return store_answer(store, definitions, suffixes.RECOMMENDATIONS)


def _source_options(work: Workspace, mined: Options, given: Mapping[str, object]) -> Options:
    """Read the table as the run read its source, as far as it has the same columns."""
    options = Options.parse({**given, "by": mined.by})
    try:
        table = work.engine.source(options.table or "").name
    except SqlAprioriError as error:
        raise SqlAprioriError(f"{error} {ELSEWHERE}") from error
    columns = {column.name.casefold() for column in work.columns(table)}

    def present(names: tuple[str, ...]) -> tuple[str, ...]:
        return names if {name.casefold() for name in names} <= columns else ()

    options = replace(options, transaction=options.transaction or present(mined.transaction))
    if mined.bins and (options.table, options.where) != (mined.table, mined.where):
        raise SqlAprioriError(OTHER_RANGES)
    if not options.item and present(mined.item):
        return replace(
            options,
            item=mined.item,
            layout=options.layout or mined.layout,
            item_separator=options.item_separator or mined.item_separator,
            bins=mined.bins,
        )
    return options


def _ranked(
    work: Workspace,
    lines: Lines,
    offers: Table,
    stored: layout.Stored,
    transactions: int,
    limit: int | None,
) -> Table:
    """Rows of (basket key, rank, offer)."""
    codes = work.table("codes", "questions/batch/codes", offers=offers, stored=stored)
    trie = work.table("trie", "questions/batch/trie", offers=offers, codes=codes, stored=stored)
    leaves = work.table("leaves", "questions/batch/leaves", offers=offers, codes=codes, trie=trie)
    depth, offers_per_basket, rows = work.row(
        "questions/batch/extent",
        trie=trie,
        leaves=leaves,
        stored=stored,
        lines=lines,
        transactions=max(1, transactions),
    )
    tree = _Tree(trie, leaves, int(depth), float(offers_per_basket))
    # Rules mined from a file have text items, and still serve a table that holds numbers.
    as_text = item_column(work, lines.relation).type != item_column(work, codes).type
    dictionary = work.table(
        "dictionary",
        "questions/batch/dictionary",
        codes=codes,
        stored=stored,
        as_text=as_text,
        grouped=lines.grouped,
    )
    ranked = None
    count = work.slices(rows * _BYTES_PER_LINE, _LARGEST_SLICE)
    columns = ["item", "segment"] if lines.grouped else ["item"]
    for some_lines, part in sliced(work, lines, rows, count, columns):
        baskets = work.table(
            "baskets",
            "questions/batch/gather",
            AS_WRITTEN,
            lines=some_lines,
            dictionary=dictionary,
            as_text=as_text,
            slice=part,
        )
        ranked = _extended(work, ranked, baskets, lines.keys, tree, limit)
    assert ranked
    return ranked


def _extended(
    work: Workspace, ranked: Table | None, baskets: Table, keys: int, tree: _Tree, limit: int | None
) -> Table:
    """`ranked` with the recommendations for one slice of the baskets."""
    kinds = work.table("kinds", "questions/batch/kinds", baskets=baskets)
    members = work.table(
        "members", "questions/batch/members", baskets=baskets, kinds=kinds, keys=keys
    )
    work.drop(baskets)
    size = kinds.rows * (_BYTES_PER_BASKET + tree.offers_per_basket * _BYTES_PER_OFFER)
    for span in spans(1, kinds.rows + 1, work.slices(size, _LARGEST_SLICE)):
        levels: list[Table] = []
        while len(levels) < tree.depth and (not levels or levels[-1].rows):
            levels.append(
                work.table(
                    "reached",
                    "questions/batch/walk",
                    AS_WRITTEN,
                    reached=levels[-1] if levels else None,
                    depth=len(levels) + 1,
                    kinds=kinds,
                    span=span,
                    trie=tree.trie,
                )
            )
        ranked = work.extend(
            ranked,
            "ranked",
            "questions/batch/rank",
            AS_WRITTEN,
            levels=levels,
            leaves=tree.leaves,
            kinds=kinds,
            members=members,
            span=span,
            keys=keys,
            limit=limit,
        )
        work.drop(*levels)
    work.drop(kinds, members)
    assert ranked
    return ranked
