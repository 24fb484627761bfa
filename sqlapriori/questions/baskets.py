"""The baskets behind an itemset. No result stores them, so the source is read again."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from sqlapriori import sources
from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.progress import Progress
from sqlapriori.core.templates import Name
from sqlapriori.questions.naming import key_names
from sqlapriori.store.record import Run
from sqlapriori.workspace import Workspace

ELSEWHERE = "If it is in another database, give --source-db."


def data_to_reread(run: Run, given: object) -> object:
    """What to hand to `sources.read`. `given` is the data that `mine` got, if that is known."""
    if run.options.table or run.options.query:
        return None
    if run.files:
        for name in run.files:
            if not Path(name).is_file():
                raise SqlAprioriError(
                    f"The source of this result is gone: there is no file {name}. "
                    "Put it back, or mine it again where it is now."
                )
        return list(run.files)
    if given is None or isinstance(given, Iterator) or _is_pipe(given):
        raise SqlAprioriError(
            f"The source of this result ({run.source}) is gone: it was never stored, and cannot "
            "be read again. To look up baskets, mine a table, a file, or a frame that you keep."
        )
    return given


def _is_pipe(data: object) -> bool:
    """Whether data that left no files on record was named by a path: a pipe, or standard input."""
    first = data[0] if isinstance(data, list | tuple) and data else data
    return isinstance(first, str | os.PathLike)


def holding(work: Workspace, data: object, run: Run, wanted: Sequence[tuple[str, ...]]) -> Name:
    """A scratch table of the baskets that hold one item from each of `wanted`."""
    options = run.options
    try:
        lines = sources.read(work, data, options, Progress()).lines
    except SqlAprioriError as error:
        way_out = f" {ELSEWHERE}" if data is None else ""
        raise SqlAprioriError(
            f"The source of this result ({run.source}) is gone or has changed. {error}{way_out}"
        ) from error
    return work.table(
        "baskets",
        "questions/baskets",
        lines=lines,
        wanted=wanted,
        keys=key_names(options),
        by=options.by and Name(options.by),
        weight=options.weight and Name(options.weight),
    )
