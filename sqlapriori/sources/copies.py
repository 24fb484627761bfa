"""Scratch copies of what DuckDB cannot read as it is: pipes, other encodings, spreadsheets."""

import bz2
import gzip
import lzma
import re
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.sources import paths
from sqlapriori.sources.reader import Reader, not_utf8

_OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_BLOCK = 1 << 20
# A pipe has no name to tell its format by, so it is told by how it starts.
_SIGNATURES = {
    b"\x1f\x8b": ".gz",
    b"PAR1": ".parquet",
    b"PK\x03\x04": ".xlsx",
    rb'\{\s*"|\[\s*["\d{[]': ".jsonl",
}


@contextmanager
def opened(reader: Reader, path: Path, encoding: str | None = None) -> Iterator[IO[Any]]:
    """A file's contents, uncompressed: as bytes, or as text with even line endings."""
    name, opener = reader.label(path), _OPENERS.get(path.suffix.lower(), open)
    try:
        with opener(path, "rt", encoding=encoding) if encoding else opener(path, "rb") as stream:
            yield stream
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
    if pipe:
        with pipe.open("rb") as stream:
            return _spooled(reader, stream, pipe.name, "".join(pipe.suffixes))
    return _spooled(reader, sys.stdin.buffer, "standard input", "")


def _spooled(reader: Reader, stream: IO[bytes], label: str, suffix: str) -> Path:
    start = stream.read(64)
    signed = (found for sign, found in _SIGNATURES.items() if re.match(sign, start))
    copy = reader.scratch_file(label, suffix or next(signed, ""))
    with copy.open("wb") as target:
        target.write(start)
        shutil.copyfileobj(stream, target, _BLOCK)
    return copy


def recoded(reader: Reader, path: Path) -> Path:
    """A text file as uncompressed UTF-8 with one kind of line ending."""
    copy = reader.scratch_file(reader.label(path), paths.suffix(path))
    with (
        opened(reader, path, reader.options.encoding or "utf-8") as text,
        copy.open("w", encoding="utf-8", newline="") as target,
    ):
        target.write(text.read(1).removeprefix("\ufeff"))
        shutil.copyfileobj(text, target, _BLOCK)
    return copy


def readable(reader: Reader, path: Path) -> Path:
    """The text file itself where DuckDB can read it, else a copy that it can."""
    foreign = path.suffix.lower() in _OPENERS and path.suffix != ".gz"
    return recoded(reader, path) if reader.options.encoding or foreign else path
