"""One sentence about a game, as the functions that find its statements see it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from d2t_jax.corpora.game import Entity, Game, Player, Team
from d2t_jax.corpora.numerals import ORDINALS
from d2t_jax.facts.game_vocabulary import GameVocabulary
from d2t_jax.facts.reader.games.places import is_of_the_setting
from d2t_jax.facts.reader.games.scope import Scope
from d2t_jax.facts.reader.games.statements import PlayStatement, Span, Statement
from d2t_jax.facts.reader.games.subjects import Subjects
from d2t_jax.facts.reader.games.words import Words

Found = re.Match[str]
Finder = Callable[["GameSentence"], Iterable[Statement | PlayStatement]]
_WINDOW = 120  # How far from its words a finder looks, in characters.
_COUNTS = {"a": 1, "an": 1, "once": 1, "twice": 2, "pair": 2, "trio": 3, "dozen": 12}
_COUNTS |= {"double": 2, "triple": 3}
# As in "5 2/3" or "5 2 - 3", and "5.2", which is how a box score writes the same innings.
_THIRDS = re.compile(r"(?:(\d+) )?(?:and )?([12])(?:/3| - 3| thirds?)|(\d+)\.([012])")


class GameSentence:
    """A sentence in plain form. It knows who took part in the game, but none of their figures.

    Attributes:
        is_first: It is among the first, and none before it has given the result.
        previous: The players that the text was about before this sentence.
        recent: The players and teams that earlier sentences named last, in order.
        named_before: The labels of all whom earlier sentences have named.
        strays: It also speaks of other times, so that a figure which differs may be of those.
    """

    def __init__(
        self,
        game: Game,
        vocabulary: GameVocabulary,
        source: str,
        words: Words,
        subjects: Subjects,
        *,
        is_first: bool,
    ) -> None:
        self.game, self.vocabulary, self.words, self.text = game, vocabulary, words, words.text
        self.named_before, self.recent = subjects.named, subjects.recent
        self.previous, self._last_team, self.is_first = subjects.players, subjects.team, is_first
        self._source, self._subjects, self.scope = source, subjects.of(words), Scope(words.text)
        self.strays = any(map(self._is_other_time, self.all("{other_times}")))

    def _is_other_time(self, cue: Found) -> bool:
        is_today = cue[0] == "@day" and self.written(cue.span()) == self.game.weekday
        is_dateline = cue[0] == "@x" and self.is_first
        if cue[0] == "season" and self.before(cue.start(), r"\d+ - \d+ (?:on|for) the"):
            return False  # It goes with a record.
        is_known = cue[0] == "@x" and (
            self.is_harmless_name(cue.span()) or self.before(cue.start(), "(?:and|but|,) the")
        )
        return not (is_today or is_dateline or is_known or self.after(cue.end(), "high|best"))

    def is_harmless_name(self, span: Span) -> bool:
        """Returns whether a name is a dateline, the league's, or part of the game's setting."""
        name, opens = self.written(span), self.words.index(span[0]) < 5
        return bool(
            self.after(span[1], r"(?:, @x )?(?:\( @x \) |\) )?" + ("(?:--|;)" if opens else "--"))
            or (self.before(span[0], r"\(") and self.after(span[1], r"\) ;"))
            or self.vocabulary.pattern("{league}").fullmatch(name)
            or is_of_the_setting(self.game, name)
        )

    def all(self, words: str) -> Iterator[Found]:
        """Yields each match of whole words."""
        return self.vocabulary.pattern(f"(?<= )(?:{words})(?= )").finditer(self.text)

    def within(self, span: Span, words: str) -> Found | None:
        """Returns the first match of whole words inside a span."""
        pattern = self.vocabulary.pattern(f"(?<= )(?:{words})(?= )")
        return pattern.search(self.text, max(0, span[0]), span[1] + 1)

    def in_clause(self, position: int, words: str) -> Found | None:
        return self.within(self.scope.clause(position), words)

    def anywhere(self, words: str) -> Found | None:
        return self.within((0, len(self.text)), words)

    def before(self, position: int, words: str) -> Found | None:
        """Returns a match that ends just before the word at `position`."""
        pattern = self.vocabulary.pattern(f"(?<= )(?:{words})(?= $)")
        return pattern.search(self.text, max(0, position - _WINDOW), position)

    def after(self, position: int, words: str) -> Found | None:
        """Returns a match that starts just after the word that ends at `position`."""
        pattern = self.vocabulary.pattern(f"(?:{words})(?= )")
        return pattern.match(self.text, position + 1, position + _WINDOW)

    def named(self, choices: Mapping[str, str], span: Span) -> list[tuple[str, Found]]:
        """Returns each choice whose words stand inside a span, with its match."""
        return list(self.vocabulary.named(choices, self.text, max(0, span[0]), span[1] + 1))

    def is_elsewhere(self, position: int) -> bool:
        return self.scope.is_elsewhere(position)

    def subjects(self, position: int) -> Sequence[Entity]:
        return self._subjects[self.words.index(position)]

    def players(self, position: int) -> list[Player]:
        """Returns the subjects if they are players, or else the next player named."""
        own = [x for x in self.subjects(position) if isinstance(x, Player)]
        if own or self.within((0, position), "@x"):
            return own
        later = self.words.entities(position, position + _WINDOW)
        return [x for x in later if isinstance(x, Player)][:1]

    def team(self, position: int) -> Team | None:
        """Returns the subject's side, or else the last team that was a subject."""
        subjects = self.subjects(position)
        return self.game.team(subjects[0]) if subjects else self._last_team

    def role(self, entity: Entity) -> str:
        """Returns a player's role, such as "pitcher", or an empty string."""
        roles = self.vocabulary.roles if isinstance(entity, Player) else {}
        return next((role for role, column in roles.items() if column in entity.stats), "")

    def entity(self, match: Found, group: str) -> Any:
        return self.words.at(match.start(group)).entity if match[group] else None

    def periods(self, within: Span) -> list[tuple[str, Found]]:
        """Returns the periods that are named in a span."""
        return self.named({name: x.words for name, x in self.vocabulary.periods.items()}, within)

    def spelled(self, phrase: str) -> Span | None:
        """Returns the whole words that the source spells as `phrase`, if the sentence has them."""
        words = self.words.words
        start = self._source.find(phrase, words[0].start, words[-1].end)
        own = [at for at, x in enumerate(words) if start <= x.start < x.end <= start + len(phrase)]
        if start < 0 or not own:
            return None
        positions = self.words.positions
        return positions[own[0]], positions[own[-1]] + len(words[own[-1]].text)

    def written(self, span: Span) -> str:
        return self._source[self.words.at(span[0]).start : self.words.at(span[1] - 1).end]


def finds(words: str) -> Callable[[Callable[[GameSentence, Found], Iterable[Statement]]], Finder]:
    """Makes a finder of a function that reads one match of `words`."""
    return lambda read: lambda s: (found for match in s.all(words) for found in read(s, match))


def spans(*matches: Found | None) -> list[Span]:
    return [match.span() for match in matches if match]


def number_in(words: str) -> int | Fraction:
    """Returns the number that opens some words, such as "12", "twice", "third" or "5 2/3"."""
    if thirds := _THIRDS.fullmatch(words):
        return int(thirds[1] or thirds[3] or 0) + Fraction(int(thirds[2] or thirds[4]), 3)
    first = words.split()[0]
    if digits := re.match(r"[0-9]{1,9}", first):
        return int(digits[0])
    return ORDINALS.index(first) + 1 if first in ORDINALS else _COUNTS.get(first, 0)
