"""Reading users' text files, and writing files that are either whole or absent."""

import os
import re
import secrets
import zlib
from collections.abc import Iterable, Iterator, Sequence
from lzma import LZMAError
from pathlib import Path
from typing import NamedTuple

from xopen import xopen

from d2t_jax.errors import InputError

BUNDLED = Path(__file__).parent / "bundled"  # The models that come with the package.
PathLike = str | os.PathLike[str]
PACKINGS = ("", ".gz", ".bz2", ".xz")  # What compression adds to the name of a file.
LARGEST_FILE, LARGEST_TEXT_FILE = 32 * 10**9, 2 * 10**9  # In characters, once unpacked.
MOST_LINES, LONGEST_LINE = 10_000_000, 100_000_000  # Of a file that is read whole.
_PIECE = 1 << 20


def local_path(path: PathLike) -> Path:
    """`Path` would take "gs://a" for the local folder "gs:/a"."""
    if "://" in str(path):
        raise InputError(f"{path}: is not on this machine. Give a local or mounted folder.")
    return Path(path)


def in_natural_order(names: Iterable[str]) -> list[str]:
    """Sorts names with their digits read as numbers, so that part2 comes before part10."""
    return sorted(names, key=lambda name: (re.sub("[0-9]+", lambda x: x[0].zfill(30), name), name))


def stream_text(
    path: PathLike, encoding: str | None = None, option: str = "", *, verbatim: bool = False
) -> Iterator[str]:
    """Yields a text file, plain or compressed, in pieces. Every kind of line end is a line feed.

    Args:
        path: The file.
        encoding: Python's name for its encoding. The default is UTF-8.
        option: The option that sets `encoding`, which a refusal then names.
        verbatim: Keep the file's line ends and its byte order mark.
    """
    try:
        _require_within(path, Path(path).stat().st_size, LARGEST_FILE)
        newline = "" if verbatim else None
        with xopen(path, "rt", encoding=encoding or "utf-8", newline=newline, threads=0) as file:
            pieces = _within(iter(lambda: file.read(_PIECE), ""), path, LARGEST_FILE)
            for number, piece in enumerate(pieces):
                if "\0" in piece:
                    raise UnicodeError
                yield piece if number or verbatim else piece.removeprefix("\ufeff")
    except UnicodeError as error:
        remedy = f"Give its encoding with {option}, such as cp1252 or utf-16, or save"
        raise InputError(
            f"{path}: not {encoding or 'UTF-8'} text. {remedy if option else 'Save'} it again as "
            "UTF-8; a spreadsheet, as CSV."
        ) from error
    except LookupError as error:
        raise InputError(
            f"{option}: {encoding!r} is no text encoding. Give one such as cp1252 or utf-16."
        ) from error
    except (OSError, EOFError, LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: cannot be read ({cause}). Check the path and file.") from error


def joined(pieces: Iterable[str], path: PathLike, limit: int) -> str:
    """Returns the whole of a file that is being streamed. It stops at once if a limit is passed."""
    kept, lines, unended = [], 0, 0
    for piece in _within(pieces, path, limit):
        first, end, rest = piece.partition("\n")
        if (unended := unended + len(first)) > LONGEST_LINE:
            raise InputError(
                f"{path}: line {lines + 1}: is over {LONGEST_LINE // 10**6} MB, the limit for one "
                "line. Check that this is the right file."
            )
        unended = len(rest.rpartition("\n")[2]) if end else unended
        if (lines := lines + piece.count("\n")) > MOST_LINES:
            raise InputError(f"{path}: has over {MOST_LINES:,} lines, the limit. Split the file.")
        kept.append(piece)
    return "".join(kept)


class TextFile(NamedTuple):
    """A file of texts or plans whose encoding the user can give. It stands for its path.

    Attributes:
        contents: What `read_verbatim` gave, if the file has been read. A pipe is read only once.
    """

    path: str
    encoding: str | None = None
    contents: str | None = None

    def __fspath__(self) -> str:
        return self.path

    def __str__(self) -> str:
        return self.path


def read_text(path: PathLike) -> str:
    if isinstance(path, TextFile) and path.contents is not None:
        return with_line_feeds(path.contents)
    options = (path.encoding, "--text-encoding") if isinstance(path, TextFile) else ()
    return joined(stream_text(os.fspath(path), *options), path, LARGEST_TEXT_FILE)


def read_verbatim(file: TextFile) -> str:
    """Returns a file's text with its own line ends and byte order mark."""
    pieces = stream_text(file.path, file.encoding, "--text-encoding", verbatim=True)
    return joined(pieces, file, LARGEST_TEXT_FILE)


def with_line_feeds(verbatim: str) -> str:
    """Returns what `read_text` gives for a file of which `read_verbatim` gave this."""
    return verbatim.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_lines(path: PathLike) -> list[str]:
    """Only a line feed or carriage return ends a line."""
    text = read_text(path)
    return text.removesuffix("\n").split("\n") if text else []


def _within(pieces: Iterable[str], path: PathLike, limit: int) -> Iterator[str]:
    size = 0
    for piece in pieces:
        _require_within(path, size := size + len(piece), limit)
        yield piece


def _require_within(path: PathLike, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"{path}: holds over {limit // 10**6:,} MB, the limit. Split the file.")


def line_each(
    lines: Sequence[str], path: PathLike, count: int, noun: str, records: str
) -> list[str]:
    """A line for each of `count` records, named `records` in a refusal. Blanks may follow."""
    kept = list(lines)
    while len(kept) > count and not kept[-1].strip():
        kept.pop()
    if len(kept) != count:
        raise InputError(
            f"{path}: has {len(kept)} lines for {records}. "
            f"Give one line for each {noun}, as `d2t generate --format lines` does."
        )
    return kept


def write_whole(path: Path, contents: bytes) -> None:
    """Writes aside and renames, so that an interruption leaves no partial file at `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}.partial")  # No user's name.
    try:
        partial.write_bytes(contents)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
