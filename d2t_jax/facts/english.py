"""The word lists of `english.toml`, in the forms in which they are looked up."""

import functools
import tomllib
from importlib import resources
from typing import NamedTuple

import snowballstemmer

_DATA = tomllib.loads(resources.files(__package__).joinpath("english.toml").read_text("utf-8"))


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@functools.lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    """Returns what a lower-case word shares with its relatives, as "director" with "directed"."""
    root = snowballstemmer.stemmer("english").stemWord(_DATA["irregular"].get(word, word))
    root = root.removesuffix("ship") if len(root) > 8 else root
    return root[:-2] if len(root) > 5 and root.endswith(("or", "er")) else root


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


class Synonyms(NamedTuple):
    """The stems that can stand for a header's word. `english.toml` explains the three kinds."""

    same: frozenset[str] = frozenset()
    near: frozenset[str] = frozenset()
    links: frozenset[str] = frozenset()


class Adjective(NamedTuple):
    """`senses` pairs each stem of a measure with 1 if the adjective means a high value, or -1."""

    is_superlative: bool
    senses: tuple[tuple[str, int], ...]


WORDS = {name: _words(text) for name, text in _DATA["words"].items()}
FUNCTION_WORDS, NEUTRAL, NEGATIONS = (WORDS[x] for x in ("function", "neutral", "negations"))
PLACES = {word: _words(text) for word, text in _DATA["places"].items()}
EVENTS: dict[str, str] = _DATA["events"]
CLAIMING = _words(_DATA["outcomes"]["claiming"])
ORDINALS = {word: n for n, word in enumerate(_DATA["ordinals"]["words"].split(), 1)}
OUTCOMES = [_words(line) for line in _DATA["outcomes"]["lines"]]
_SYNONYMS = [(_stems(group["headers"]), group) for group in _DATA["synonyms"]]
ADJECTIVES = {
    tuple(form.split("_")): Adjective(
        bool(degree), tuple((stem(x.lstrip("-")), -1 if x[0] == "-" else 1) for x in senses.split())
    )
    for forms, senses in _DATA["adjectives"].items()
    for degree, form in enumerate(forms.split())
}


def is_plural_word(word: str) -> bool:
    is_regular = word.endswith("s") and word not in FUNCTION_WORDS
    return is_regular or word in WORDS["irregular_plurals"]


@functools.cache
def synonyms(word_stem: str) -> Synonyms:
    """Returns what may stand for a header's word, from every group that has it."""
    groups = [group for headers, group in _SYNONYMS if word_stem in headers]
    same, near, links = (" ".join(x.get(kind, "") for x in groups) for kind in Synonyms._fields)
    return Synonyms(_stems(same), _stems(near), _words(links))


@functools.cache
def meaningful_stems() -> frozenset[str]:
    """Returns the stems that stand for some header, and so have a meaning of their own."""
    return _stems(" ".join(x.get(kind, "") for _, x in _SYNONYMS for kind in ("same", "near")))
