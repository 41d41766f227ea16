"""Reading users' text files, and writing files that are either whole or absent."""

import os
import zlib
from collections.abc import Iterator, Sequence
from lzma import LZMAError
from pathlib import Path

from xopen import xopen

from d2t_jax.errors import InputError

PathLike = str | os.PathLike[str]
PACKINGS = ("", ".gz", ".bz2", ".xz")  # What compression adds to the name of a file.


def local_path(path: PathLike) -> Path:
    """`Path` would take "gs://a" for the local folder "gs:/a"."""
    if "://" in str(path):
        raise InputError(f"{path}: is not on this machine. Give a local or mounted folder.")
    return Path(path)


def stream_lines(path: PathLike) -> Iterator[str]:
    """The lines of a UTF-8 file, plain or compressed. One of over a megabyte comes in pieces."""
    try:
        with xopen(path, "rt", encoding="utf-8-sig", threads=0) as file:
            yield from iter(lambda: file.readline(1 << 20), "")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text. Save it again as UTF-8.") from error
    except (OSError, EOFError, LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: cannot be read ({cause}). Check the path and file.") from error


def read_text(path: PathLike) -> str:
    """The contents of a UTF-8 file, plain or compressed."""
    return "".join(stream_lines(path))


def read_lines(path: PathLike) -> list[str]:
    """Only a line feed or carriage return ends a line."""
    text = read_text(path)
    return text.removesuffix("\n").split("\n") if text else []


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
    partial = path.with_name(path.name + ".partial")
    partial.write_bytes(contents)
    partial.replace(path)
