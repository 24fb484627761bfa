"""A run's source, read again. No result stores its baskets."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from sqlapriori import sources
from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.progress import Progress
from sqlapriori.store.record import Run
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines

ELSEWHERE = "If it is in another database, give --source-db."
OTHER_RANGES = (
    "This result was mined with --bins, and other rows would be cut into other ranges. "
    "Cut the numbers in a view, and mine that."
)
# A result has these already, and each would cost another look at the lines.
_NOT_READ: dict[str, Any] = dict.fromkeys(("label", "category", "value", "customer", "incremental"))


@dataclass(frozen=True)
class RunSource:
    run: Run
    # What to hand to `sources.read`.
    data: object

    @classmethod
    def of(cls, run: Run, given: object) -> Self:
        """`given` is the data that `mine` got, if that is known."""
        if run.options.table or run.options.query:
            return cls(run, None)
        for name in run.files:
            if not Path(name).is_file():
                raise SqlAprioriError(
                    f"The source of this result is gone: there is no file {name}. "
                    "Put it back, or mine it again where it is now."
                )
        if run.files:
            return cls(run, list(run.globs or run.files))
        if given is None or isinstance(given, Iterator) or _is_pipe(given):
            raise SqlAprioriError(
                f"The source of this result ({run.source}) is gone: it was never stored, and "
                "cannot be read again. Mine a table, a file, or a frame that you keep."
            )
        return cls(run, given)

    def lines(self, work: Workspace, **changes: Any) -> Lines:
        """The lines under the run's own options, or with these changed."""
        try:
            return self._read(work, changes)
        except SqlAprioriError as error:
            raise self._gone(error) from error

    def lines_where(
        self, work: Workspace, condition: str | None, option: str = "--where", **changes: Any
    ) -> Lines:
        """The lines with `condition` in the place of the run's. An error blames `option`."""
        mined = self.run.options
        if mined.bins and condition != mined.where:
            raise SqlAprioriError(OTHER_RANGES)
        try:
            if mined.table:
                work.engine.source(mined.table)
        except SqlAprioriError as error:
            raise self._gone(error) from error
        try:
            return self._read(work, changes | {"where": condition})
        except SqlAprioriError as error:
            kind = UsageError if isinstance(error, UsageError) else SqlAprioriError
            cause = str(error).replace("--where", option)
            raise kind(
                f"Cannot read the source ({self.run.source}) with {option}: {cause}"
            ) from error

    def _read(self, work: Workspace, changes: dict[str, Any]) -> Lines:
        options = replace(self.run.options, **_NOT_READ | changes)
        return sources.read(work, self.data, options, Progress(), again=True).lines

    def _gone(self, error: SqlAprioriError) -> SqlAprioriError:
        way_out = f" {ELSEWHERE}" if self.data is None else ""
        return SqlAprioriError(
            f"The source of this result ({self.run.source}) is gone or has changed. "
            f"{error}{way_out}"
        )


def _is_pipe(data: object) -> bool:
    """Whether data that left no files on record was named by a path: a pipe, or standard input."""
    first = data[0] if isinstance(data, list | tuple) and data else data
    return isinstance(first, str | os.PathLike)
