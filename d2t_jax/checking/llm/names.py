"""Finds the names of the data that a sentence may mean, though it inflects or shortens them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from d2t_jax.checking.findings import Span
from d2t_jax.checking.llm import words
from d2t_jax.facts.tokens import Token, keys_of

# As in "northern", "African", "sunny", "failures" and "Saturday".
_ADJECTIVES = "s es ern n ns an ans ian ians ese ish i y ny gy ed d ing er ers ure ures ly"
_DAYS = "day days sday sdays nesday nesdays rsday rsdays urday urdays"
_MONTHS = "uary ruary ch il e ust tember ober ember"
_SUFFIXES = tuple(f"{_ADJECTIVES} {_DAYS} {_MONTHS}".split())
_OTHER_WORDS = {
    **dict.fromkeys(("men", "man", "boys", "males", "male"), ("male", "m")),
    **dict.fromkeys(("women", "woman", "girls", "females", "female"), ("female", "f")),
}
_MOST_SHARING = 20  # A word that more names share points to none of them.


class Name(NamedTuple):
    """A name as statements give it. Its `group` is its column, or "players" or "teams"."""

    group: str
    label: str


class Mention(NamedTuple):
    """Words that may mean any of some names. They are `is_whole` if they spell one out."""

    span: Span
    names: frozenset[Name]
    is_whole: bool

    def of(self, group: str) -> set[str]:
        return {name.label for name in self.names if name.group == group}


class NameIndex:
    """Looks names up by their words.

    Args:
        spellings: Each way to write a name in full, with that name.
        are_capitalised: A word in lower case is never a name.
    """

    def __init__(self, spellings: Iterable[tuple[str, Name]], *, are_capitalised: bool) -> None:
        self._are_capitalised = are_capitalised
        self._whole: dict[tuple[str, ...], set[Name]] = defaultdict(set)
        self._by_word: dict[str, set[Name]] = defaultdict(set)
        self._lengths: set[int] = set()
        for spelling, name in spellings:
            keys = keys_of(spelling)
            self._whole[keys].add(name)
            self._lengths.add(len(keys))
            for key in keys:
                # Under the header "Hotel", that word points to no one hotel.
                is_common = words.is_in("function", key) or key in keys_of(name.group)
                if len(key) > 2 and key.isalpha() and not is_common:
                    self._by_word[key].add(name)
            initials = "".join(word[0] for word in spelling.split() if word[0].isupper())
            if len(initials) > 1:
                self._by_word[initials].add(name)

    def mentions(self, tokens: Sequence[Token]) -> list[Mention]:
        """Returns a sentence's mentions in order. A longer one hides those within it."""
        found, at = [], 0
        while at < len(tokens):
            mention = None
            if not (self._are_capitalised and tokens[at].text.islower()):
                mention = self._spelled_out(tokens, at) or self._shortened(tokens, at)
            at += 1
            if mention:
                found.append(mention)
                while at < len(tokens) and tokens[at].start < mention.span[1]:
                    at += 1
        return found

    def _spelled_out(self, tokens: Sequence[Token], at: int) -> Mention | None:
        for length in sorted(self._lengths - {0}, reverse=True):
            own = tokens[at : at + length]
            if len(own) < length:
                continue
            opening, last = tuple(token.key for token in own[:-1]), own[-1]
            names = self._whole.get((*opening, last.key)) or {
                name for form in _forms(last.key) for name in self._whole.get((*opening, form), ())
            }
            if names:
                # "A", "No" and "12" may be names, but are more often just words.
                is_plain = words.is_in("function", last.key) or words.is_in("negative", last.key)
                is_sure = length > 1 or not (is_plain or last.is_number)
                return Mention((own[0].start, last.end), frozenset(names), is_sure)
        return None

    def _shortened(self, tokens: Sequence[Token], at: int) -> Mention | None:
        token = tokens[at]
        forms = [token.key, *_forms(token.key)]
        if token.text.isupper():
            forms.append(token.text)
        groups = (self._by_word.get(form, set()) for form in forms)
        names = {name for group in groups if len(group) <= _MOST_SHARING for name in group}
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        if following and following.gap == " " and following.text.istitle() and token.text.istitle():
            # "Ada Smith" is not Ada Quill.
            names &= self._by_word.get(following.key, set())
        return Mention((token.start, token.end), frozenset(names), False) if names else None


def _forms(word: str) -> Iterator[str]:
    """Yields the words of which this may be the singular, the plural or an adjective."""
    yield from _OTHER_WORDS.get(word, ())
    if len(word) < 3 or not word.isalpha() or words.is_in("function", word):
        return
    yield from (f"{word}s", f"{word}es", f"{word.removesuffix('y')}ies")
    for suffix in _SUFFIXES:
        root = word.removesuffix(suffix)
        if root != word and len(root) > 2:
            yield from (root, f"{root}e", f"{root}a", f"{root}y", f"{root}ed")
    if word.endswith("ies"):
        yield f"{word[:-3]}y"
