"""The word lists of `meanings.toml`, by which a header suggests what its column means."""

import functools
import re
import tomllib
from importlib import resources

DATA = tomllib.loads(resources.files(__package__).joinpath("meanings.toml").read_text("utf-8"))
_NOT_PLURAL = ("ss", "us", "is", "gas", "news", "series", "species", "ics")
_IRREGULAR_PLURALS = ("people", "children", "men", "women", "staff")


@functools.lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """Returns the words of a column's name, in lower case."""
    return tuple(re.findall(r"[^\W\d_]+|\d+|[%#/]", name.lower())) or ("value",)


def is_plural(word: str) -> bool:
    is_regular = len(word) > 3 and word.endswith("s") and not word.endswith(_NOT_PLURAL)
    return is_regular or word in _IRREGULAR_PLURALS


@functools.cache
def listed(name: str) -> frozenset[str]:
    """Returns one list's words, each also with the endings of a plural."""
    words = DATA["words"][name].split()
    return frozenset(
        x for word in words for x in (word, f"{word}s", f"{word}es", f"{word[:-1]}ies")
    )


def has(name: str, *lists: str) -> bool:
    """Returns whether any word of a column's name is in one of the lists."""
    return any(not listed(own).isdisjoint(words_of(name)) for own in lists)


def ends_in(name: str, *lists: str) -> bool:
    return any(words_of(name)[-1] in listed(own) for own in lists)
