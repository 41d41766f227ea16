"""A sentence in one plain form, whatever its spacing, with the way back to its offsets.

"Ada Quill's twenty-one points, on Friday" and its tokenised form both read
"@p 's 21 points , on @day". `@p` and `@t` are the game's players and teams, and `@x` is any other
name. Only a hyphen between two numbers is kept.
"""

import bisect
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from d2t_jax.data.games.casing import recased
from d2t_jax.data.games.game import WEEKDAYS, Entity, Game, Player, Team
from d2t_jax.data.games.gold import Sentence
from d2t_jax.data.games.mentions import Matcher
from d2t_jax.data.numerals import NUMBER_WORDS, TENS
from d2t_jax.data.tokens import PARAGRAPH_MARK, sentences

# Each stands for one character, so that offsets hold.
_TYPED = str.maketrans("’‘“”–‑—", "''\"\"--;")  # noqa: RUF001
_PIECE = re.compile(
    r"\d*\.\d+|[12]/3|\d+(?:,\d{3})+|\d+:\d\d|n't|'(?:s|ll|re|ve|d)\b|[^\W_⅓⅔]+|--|\S"
)
_NUMBER = re.compile(r"[0-9]{1,6}")
_PRONOUNS = {"she": "he", "her": "his"}  # So that a pattern needs only one of each.
_FRACTIONS = {"⅓": "1/3", "⅔": "2/3"}
_NUMBERS = {word: n for n, word in enumerate(NUMBER_WORDS)} | TENS
_NOT_NAMES = frozenset(
    """
    fg fgs fgm fga ft fts ftm fta ot pts reb ast stl blk min to rbi rbis era hr hrs ip i dnp no.
    """.split()  # noqa: SIM905
)
# A sentence may open with one of these before a name.
_OPENERS = frozenset(
    """
    a after against although an and as at behind both but despite even fellow for from if in
    meanwhile on only reserve rookie since starter that the though unfortunately veteran when while
    with without yet backup center closer forward guard reliever star
    """.split()  # noqa: SIM905
)


class Word(NamedTuple):
    text: str
    start: int
    end: int
    entity: Entity | None = None


class Words:
    """One sentence. `text` opens and closes with a space, and positions count within it."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.text = f" {' '.join(word.text for word in words)} "
        self.positions = [*itertools.accumulate((len(x.text) + 1 for x in words[:-1]), initial=1)]

    def index(self, position: int) -> int:
        return max(0, bisect.bisect_right(self.positions, position) - 1)

    def at(self, position: int) -> Word:
        return self.words[self.index(position)]

    def between(self, start: int, end: int) -> list[Word]:
        return self.words[self.index(start) : self.index(end - 1) + 1]

    def plain(self, span: tuple[int, int]) -> str:
        return self.text[span[0] : span[1]]

    def entities(self, start: int = 0, end: int | None = None) -> list[Entity]:
        """Returns the teams and players that are named between two positions."""
        first = bisect.bisect_left(self.positions, start)
        last = None if end is None else bisect.bisect_left(self.positions, end)
        return [word.entity for word in self.words[first:last] if word.entity]


def read_words(game: Game, sentence: str, matcher: Matcher) -> list[Word]:
    """Returns a sentence's words. `matcher` has been given the sentences before it."""
    plain = plain_text(game, sentence)
    tokens = [token for part in sentences(plain, type(game).HYPHENS) for token in part]
    aligned = Sentence(tuple(tokens), tuple(matcher.find(tokens)))
    (spans,) = token_spans(plain, [aligned])
    pieces = _told_apart(game, list(_pieces(game, aligned, spans, plain)))
    return _counted(_named(game, _with_sides(game, pieces)))


def plain_text(game: Game, text: str) -> str:
    """Returns the text with plain punctuation and names in their own case. Offsets hold."""
    return recased(game, text.replace(PARAGRAPH_MARK, "\n" * len(PARAGRAPH_MARK)).translate(_TYPED))


def token_spans(plain: str, sentences: Iterable[Sentence]) -> Iterator[list[tuple[int, int]]]:
    """Yields where each sentence's tokens stand in the text. A quotation mark may be empty."""
    position = 0
    for sentence in sentences:
        spans = []
        for token in sentence.tokens:
            stem = "" if token in ("``", "''") else token.rstrip(".") or token
            start = max(position, plain.find(stem, position))
            position = start + len(token if plain.startswith(token, start) else stem)
            spans.append((start, position))
        yield spans


def _pieces(
    game: Game, sentence: Sentence, spans: list[tuple[int, int]], plain: str
) -> Iterator[Word]:
    mentions = {index: x for x in sentence.mentions for index in range(x.start, x.end)}
    for index, (start, end) in enumerate(spans):
        if (mention := mentions.get(index)) is None:
            if re.fullmatch(r"(?:[A-Z][a-z]{0,4}\.)+|[A-Z]'[A-Z]\w+", plain[start:end]):
                yield Word(plain[start:end], start, end)
            elif sentence.tokens[index] in ("``", "''"):
                yield Word('"', start, start + 1)
            else:
                yield from (Word(x[0], *x.span()) for x in _PIECE.finditer(plain, start, end))
        elif index == mention.start:
            entity = game.entities[mention.label]
            yield Word(mention.form, start, spans[mention.end - 1][1], entity)


def _told_apart(game: Game, pieces: list[Word]) -> list[Word]:
    """Chooses between players of one name by the team beside it. Without one, it is nobody's."""
    words = list(pieces)
    for index, word in enumerate(pieces):
        if not isinstance(word.entity, Player):
            continue
        namesakes = [x for x in game.players if x.name == word.entity.name]
        if len(namesakes) == 1:
            continue
        near = (x.entity for x in pieces[max(0, index - 2) : index + 4])
        sides = {x.home for x in near if isinstance(x, Team)}
        own = [x for x in namesakes if sides == {x.home}]
        if len(own) == 1:
            words[index] = word._replace(entity=own[0])
        else:
            words[index] = Word("X", word.start, word.end)
    return words


def _with_sides(game: Game, pieces: list[Word]) -> list[Word]:
    """Gives "the hosts", "the home team" and the like their team, if the game says who hosted."""
    if not game.sides_known:
        return pieces
    sides = {"hosts": game.home, "visitors": game.visitors}
    before_a_noun = {"home": game.home, "road": game.visitors, "visiting": game.visitors}
    words: list[Word] = []
    for word in pieces:
        last = [x.text.lower() for x in words[-2:]]
        is_a_side = len(last) == 2 and last[0] == "the" and last[1] in before_a_noun
        if is_a_side and word.text in ("team", "side", "club"):
            words[-1] = Word(word.text, words[-1].start, word.end, before_a_noun[last[1]])
        else:
            words.append(word._replace(entity=word.entity or sides.get(word.text)))
    return words


def _named(game: Game, pieces: list[Word]) -> list[Word]:
    """Marks names. "Los Angeles Clippers" is not the Lakers, nor "Eric Dragic" Goran."""
    singular = {team.name.split()[-1][:-1]: team for team in (game.home, game.visitors)}

    def is_foreign(index: int) -> bool:
        """Returns whether a word is part of a name that is not of this game."""
        if not 0 <= index < len(pieces):
            return False
        word, lower = pieces[index], pieces[index].text.lower()
        if word.entity or not word.text[0].isupper() or word.text in (*singular, *WEEKDAYS):
            return False
        if index == 0 or pieces[index - 1].text in (":", "--", ";"):
            # It has a capital anyway, so it is a name only if the next word is one.
            return lower not in _OPENERS and is_foreign(index + 1)
        return lower not in _NOT_NAMES and lower not in _NUMBERS

    words: list[Word] = []
    for index, word in enumerate(pieces):
        entity = word.entity or singular.get(word.text)
        is_partial = word.entity is not None and word.text in ("surname", "city")
        if is_foreign(index) or (is_partial and (is_foreign(index - 1) or is_foreign(index + 1))):
            _add_foreign(words, word)
        elif entity:
            text = "@t" if isinstance(entity, Team) else "@p"
            words.append(Word(text, word.start, word.end, entity))
        elif word.text in WEEKDAYS:
            words.append(word._replace(text="@day"))
        else:
            lower = word.text.lower()
            words.append(word._replace(text=_PRONOUNS.get(lower, lower)))
    return words


def _add_foreign(words: list[Word], word: Word) -> None:
    """Adds a word of an unknown name, which may go on from the one before, as "AT & T" does."""
    if [x.text for x in words[-2:]] in (["@x", "-"], ["@x", "&"]):
        words.pop()
    if words and words[-1].text == "@x":
        words[-1] = words[-1]._replace(end=word.end)
    else:
        words.append(Word("@x", word.start, word.end))


def _counted(pieces: list[Word]) -> list[Word]:
    """Turns number words to digits, and drops the hyphens that join words."""
    words: list[Word] = []
    for at, word in enumerate(pieces):
        last = words[-1] if words else Word("", 0, 0)
        following = pieces[at + 1].text if at + 1 < len(pieces) else ""
        if word.text == "-":
            is_between = _is_number(last.text) and (following.isdecimal() or following in _NUMBERS)
            if is_between and not _is_one_number(last, following):
                words.append(word)
        elif _is_one_number(last, word.text):
            words[-1] = Word(str(int(last.text) + _NUMBERS[word.text]), last.start, word.end)
        elif word.text in _NUMBERS:
            words.append(word._replace(text=str(_NUMBERS[word.text])))
        elif word.text.isdecimal():
            words.append(word._replace(text=str(int(word.text)) if _is_number(word.text) else "@x"))
        else:
            words.append(word._replace(text=_FRACTIONS.get(word.text, word.text)))
    return words


def _is_one_number(tens: Word, units: str) -> bool:
    """Returns whether a word that has become digits and the next are as in "twenty-one"."""
    was_spelled = tens.end - tens.start > len(tens.text)
    is_tens = _is_number(tens.text) and int(tens.text) in TENS.values()
    return was_spelled and is_tens and 0 < _NUMBERS.get(units, 0) < 10


def _is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))
