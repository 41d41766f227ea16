"""Makes changes to the texts of a file, and leaves the rest of the file as it is."""

import bisect
import json
import re
from collections.abc import Iterable, Iterator, Sequence

from d2t_jax.data.text_file import JSON_OPENING
from d2t_jax.files import with_line_feeds

Edit = tuple[int, int, str]  # The characters from the first number up to the second become this.
# A string of JSON, with its key if it is a member of an object.
_JSON_STRING = r'"(?:[^"\\]|\\.)*+"'
_JSON_VALUE = re.compile(rf"(?:(?P<key>{_JSON_STRING})\s*:\s*)?(?P<value>{_JSON_STRING})")


def edited_file(verbatim: str, texts: Iterable[tuple[str, Sequence[Edit]]]) -> str:
    """Returns a file's contents with some edits made.

    Args:
        verbatim: The contents, with their own line ends and byte order mark.
        texts: Each text that was read from the file, in order, with the edits to it.
    """
    plain = with_line_feeds(verbatim)
    find = _in_json if JSON_OPENING.match(plain) else _in_lines
    # Each of these places of the plain text comes after a character that only the file has.
    extras = [found.start() for found in re.finditer("\r\n|^\ufeff", verbatim)]
    after = [place - count + (verbatim[place] == "\r") for count, place in enumerate(extras)]

    def in_file(place: int) -> int:
        return place + bisect.bisect_right(after, place)

    edits = [(in_file(start), in_file(end), new) for start, end, new in find(plain, texts)]
    return edited(verbatim, edits)


def edited(text: str, edits: Iterable[Edit]) -> str:
    """Returns a text with some edits made. They are in order, and do not overlap."""
    pieces, position = [], 0
    for start, end, new in edits:
        pieces += [text[position:start], new]
        position = end
    return "".join([*pieces, text[position:]])


def _in_lines(file: str, texts: Iterable[tuple[str, Sequence[Edit]]]) -> Iterator[Edit]:
    position = 0
    for text, edits in texts:
        position = file.index(text, position)
        yield from ((position + start, position + end, new) for start, end, new in edits)
        position += len(text)


def _in_json(file: str, texts: Iterable[tuple[str, Sequence[Edit]]]) -> Iterator[Edit]:
    strings = (found for found in _JSON_VALUE.finditer(file) if found["key"] in (None, '"text"'))
    for text, edits in texts:
        found = next(x for x in strings if json.loads(x["value"]) == text)
        if edits:
            is_escaped = found["value"].isascii() and not text.isascii()
            yield *found.span("value"), json.dumps(edited(text, edits), ensure_ascii=is_escaped)
