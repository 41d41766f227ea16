"""Finds what no table holds. These finders come last, and take what the others have left."""

from collections.abc import Iterator

from d2t_jax.facts.reader.games.sentence import Found, GameSentence, finds
from d2t_jax.facts.reader.games.statements import (
    OTHER_GAME,
    UNREAD,
    Lack,
    Statement,
    unsupported,
)

_NO_NAME = Lack("a name that the table lacks", "absent")
_MATTERS = {
    "{other_games}": Lack("beyond this game's table", "other_game"),
    "{off_the_field}": Lack("beyond this game's table", "absent"),
    "{course_of_play}": Lack("the course of play", "absent"),
}


@finds(r"@x(?: (?:in|'s|of|,|\d) @x)*")
def outside_name(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds a name that is not the game's, such as an arena's."""
    parts = [x.span() for x in s.all("@x") if match.start() <= x.start() < match.end()]
    if not (s.is_harmless_name(match.span()) or all(map(s.is_harmless_name, parts))):
        yield unsupported(match.span(), _NO_NAME)


_NEXT_OPPONENT = (
    "(?:against|host|hosts|face|play|take on|to|with|await|visit) (?:the )?(?P<team>@t)"
)
_NEXT_PLACE = (
    "at home|on the road|(?:home|road)(?= (?:matchup|game|contest|date))|back home|travels?"
)


@finds(f"{_NEXT_OPPONENT}|{_NEXT_PLACE}")
def next_game(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds the opponent or place of a later game, as in "will host the Foxes"."""
    if s.scope.is_future(match.start()):
        yield unsupported(match.span("team" if match["team"] else 0), OTHER_GAME)


_RECORD = r"\d+ (?:of|out of) (?:\w+ ){0,2}(?:last|past|first) \d+"
_SPAN = (
    r"(?:last|past|previous|final|first) (?P<period>\d+) (?:games|contests|outings|starts|minutes)"
)
_PAIR = r"(?: -| of(?: his| their)?| for) \d+(?! point)"
_NUMBER = rf"\d+(?: [12]/3|{_PAIR})?|\d*\.\d+|\d+(?:,\d{{3}})+|\d+:\d\d"


@finds(f"{_RECORD}|{_SPAN}|{_NUMBER}")
def other_number(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds any number that is left, as in "4 of their last 5", "7-2" or "3:10"."""
    at, end = match.span()
    is_pronoun = match[0] == "1" and not s.after(end, r"(?:point|run|hit|goal|game|minute)s?")
    is_a_word = s.after(at - 1, "{number_as_word}") or s.before(at, "the|these|those")
    periods = s.periods((0, len(s.text)))
    is_a_time = match["period"] or any(x.start() <= at and end <= x.end() for _, x in periods)
    if not (is_a_time or is_pronoun or is_a_word):
        yield unsupported(match.span(), OTHER_GAME if s.is_elsewhere(at) else UNREAD)


def other_matters(s: GameSentence) -> Iterator[Statement]:
    """Finds words such as "streak" or "injury". A clause needs only one such mark."""
    for words, lack in _MATTERS.items():
        for match in s.all(words):
            # What lies ahead, or goes on from before, adds nothing to the rest of its sentence.
            follows = s.scope.is_future(match.start()) or match[0].startswith("continue")
            whole = (1, len(s.text) - 1) if follows else s.scope.clause(match.start())
            yield unsupported(match.span(), lack, whole)
