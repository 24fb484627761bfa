"""What the readers of files and frames share: DuckDB, scratch files, and plain errors."""

import glob
import re
from functools import cached_property
from pathlib import Path
from typing import Self

from sqlapriori.core.errors import EngineError, SqlAprioriError, UsageError
from sqlapriori.core.kinds import flag
from sqlapriori.core.options import Options
from sqlapriori.core.scratch import ScratchFolder
from sqlapriori.workspace import Workspace

FILE_OPTIONS = ("encoding", "delimiter", "header", "sheet")


class Reader:
    """Its scratch files last until it is closed, by when the lines have been staged."""

    def __init__(self, work: Workspace, options: Options) -> None:
        self.work, self.options = work, options
        # What was skipped, and what was found out as the options that would say so.
        self.notes: list[str] = []
        self.inferred: list[str] = []
        # What to call a scratch file in messages: the name of what it is a copy of.
        self._labels: dict[str, str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if "_folder" in vars(self):
            self._folder.remove()
        if isinstance(error, EngineError) and (message := self._explained(str(error))):
            raise SqlAprioriError(message) from error

    @cached_property
    def _folder(self) -> ScratchFolder:
        return ScratchFolder(self.options.temp_dir)

    def scratch_file(self, label: str, suffix: str = "") -> Path:
        path = self._folder.path / f"{len(self._labels)}{suffix}"
        self._labels[str(path)] = label
        return path

    def label(self, path: Path | str) -> str:
        return self._labels.get(str(path), Path(path).name)

    def allow_only(self, source: str, *allowed: str) -> None:
        """Refuse the file options that mean nothing for this kind of source."""
        for option in FILE_OPTIONS:
            # --encoding is also that of a lookup or a taxonomy.
            for_others = option == "encoding" and (self.options.taxonomy or self.options.join)
            given = getattr(self.options, option) is not None
            if given and option not in allowed and not for_others:
                raise UsageError(f"{flag(option)} does not apply to {source}.")

    def _explained(self, text: str) -> str | None:
        """DuckDB's complaint about a file, without its advice on options that we do not have."""
        text = re.sub(r" \(in step [\w/]+\)\Z", "", text)
        if own := text.partition("Error: sqlapriori: ")[2]:
            return own
        found = re.search(r"^ +file = (.*)$|in file \"(.*?)\"", text, re.MULTILINE)
        if not found:
            return None
        name = self.label(found[1] or found[2])
        line = re.search(r"CSV Error on Line: (\d+)", text)
        place = f"{name}, line {int(line[1]):,}," if line else name
        if re.search("Invalid unicode|invalid utf-8", text, re.IGNORECASE):
            return not_utf8(place)
        if widths := re.search(r"Expected Number of Columns: (\d+) Found: (\d+)", text):
            more = int(widths[2]) > int(widths[1])
            return (
                f"{place} has {'more' if more else 'fewer'} fields than the {widths[1]} of its "
                "first row. Correct the line, quoting any value that holds the delimiter; or, "
                "if each line is a basket, add --layout baskets."
            )
        if "unterminated quote" in text:
            return f"{place} has a quote that is not closed where its value ends. Correct the line."
        if "state machine reached an invalid state" in text:
            return (
                f"{name} mixes kinds of line ending, or has a stray quote. To even out the "
                "line endings, add --encoding utf-8."
            )
        if malformed := re.search(
            r"(Malformed JSON|JSON transform error) in file \".*?\"(.*)", text
        ):
            return f"{name} cannot be read as JSON{malformed[2].partition(' Try ')[0].strip()}"
        return None


def not_utf8(place: str) -> str:
    return (
        f"{place} is not UTF-8 text. Give its encoding: --encoding cp1252 for a CSV file from "
        "Excel on Windows, or --encoding utf-16 for Excel's Unicode text."
    )


def literal(path: Path) -> str:
    """A path as DuckDB takes it, for which every path is a glob."""
    return glob.escape(str(path))
