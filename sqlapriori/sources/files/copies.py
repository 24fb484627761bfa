"""Scratch copies of what DuckDB cannot read as it is: pipes, other encodings, spreadsheets."""

import bz2
import gzip
import lzma
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import IO, Any

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.sources import paths
from sqlapriori.sources.reader import Reader, not_utf8

# Each kind of compression by its suffix, and by how its files start.
_OPENERS: dict[tuple[str, bytes], Any] = {
    (".gz", b"\x1f\x8b"): gzip.open,
    (".bz2", b"BZh91AY"): bz2.open,
    (".xz", b"\xfd7zXZ"): lzma.open,
}
_BLOCK = 1 << 20


def _opener(path: Path) -> Any:
    with path.open("rb") as stream:
        start = stream.read(8)
    fitting = (key for key in _OPENERS if key[0] == path.suffix.lower() or start.startswith(key[1]))
    return next(map(_OPENERS.get, fitting), open)


@contextmanager
def opened(reader: Reader, path: Path, encoding: str = "", **how: str) -> Iterator[IO[Any]]:
    """A file's contents, uncompressed: as bytes, or as text if an encoding is given."""
    name = reader.label(path)
    try:
        with _opener(path)(path, "rt" if encoding else "rb", encoding=encoding or None, **how) as f:
            yield f
    except LookupError as error:
        raise UsageError(f"--encoding: {error}. Give one such as cp1252 or utf-16.") from error
    except UnicodeError as error:
        wrong = f"{name} is not {encoding} text ({error}). Check --encoding."
        raise SqlAprioriError(wrong if reader.options.encoding else not_utf8(name)) from error
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        cause = getattr(error, "strerror", None) or error
        raise SqlAprioriError(f"Cannot read {name}: {cause}.") from error


def spooled(reader: Reader, pipe: Path | None) -> Path:
    """A named pipe, or else standard input, as a file that can be read more than once."""
    if not pipe and sys.stdin.isatty():
        raise UsageError("- reads standard input, but nothing is piped to it.")
    copy = reader.scratch_file(
        pipe.name if pipe else "standard input", paths.suffix(pipe or Path())
    )
    with (
        pipe.open("rb") if pipe else nullcontext(sys.stdin.buffer) as source,
        copy.open("wb") as to,
    ):
        shutil.copyfileobj(source, to, _BLOCK)
    return copy


def recoded(reader: Reader, path: Path, without: tuple[str, ...] = ()) -> Path:
    """A text file as uncompressed UTF-8 with one kind of line ending, less lines that start so."""
    copy = reader.scratch_file(reader.label(path), paths.suffix(path))
    with (
        opened(reader, path, reader.options.encoding or "utf-8") as text,
        copy.open("w", encoding="utf-8", newline="") as target,
    ):
        parts = iter(text.readline if without else partial(text.read, _BLOCK), "")
        parts = (part.removeprefix("\ufeff") for part in parts)
        target.writelines(part for part in parts if not part.startswith(without))
    return copy


def readable(reader: Reader, path: Path) -> Path:
    """The text file itself where DuckDB can read it, else a copy that it can."""
    native = path.suffix == ".gz" or _opener(path) is open
    return path if native and not reader.options.encoding else recoded(reader, path)
