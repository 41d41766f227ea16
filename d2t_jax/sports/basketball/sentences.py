"""Puts together those sentences of a basketball recap that take several phrases.

The words are in `wording.toml`.
"""

from d2t_jax.data.games.game import Player
from d2t_jax.facts import grammar
from d2t_jax.sports.basketball.facts import COUNTING
from d2t_jax.writing.games.printing import Value
from d2t_jax.writing.games.sentence import Sentence
from d2t_jax.writing.games.shared_sentences import lead_with

_RESULT_FIRST_TURN = 7


def _figures(own: Sentence) -> dict[str, Value]:
    """Returns the slots {figures} and {several} of one player."""
    counts = own.say_all(f"count.{measure}" for measure in COUNTING)
    return {"figures": grammar.listed(counts), "several": len(counts) > 1}


def _did(own: Sentence, verb: str) -> str:
    """Returns what one player did. `verb` names the phrase that stands before plain figures."""
    figures = _figures(own)
    return own.say("did.all", verb=own.say(verb, **figures), **figures)


def _clause(sentence: Sentence, player: Player, verb: str, *, with_team: bool = False) -> str:
    own = sentence.of(player)
    return own.say("line.alone", did=_did(own, verb), team=sentence.team if with_team else None)


def lead(sentence: Sentence) -> str:
    winners = [player for player in sentence.players if sentence.game.won(player)]
    losers = [player for player in sentence.players if player not in winners]
    is_simple = len(winners) == 1 and not losers and not sentence.say("lead.rally")
    if is_simple and not sentence.has("title") and sentence.turn == _RESULT_FIRST_TURN:
        star = sentence.of(winners[0])
        if star.measures.issubset(COUNTING):
            return sentence.say("lead.result_first", **_figures(star))
    text = lead_with(sentence, [_clause(sentence, player, "verb.usual") for player in winners])
    for player in losers:
        text = sentence.of(player).say("lead.despite", lead=text)
    return text


def line(sentence: Sentence) -> str:
    """Returns the line of a player with his team, or those of one or two players without it."""
    first, *others = sentence.players
    own = sentence.of(first)
    if sentence.team and own.value("rank"):
        return own.say("line.leader", **_figures(own))
    if sentence.team:
        verb = "verb.for_the_winner" if sentence.game.won(first) else "verb.usual"
        return _clause(sentence, first, verb, with_team=True)
    opening = _clause(sentence, first, "verb.first_of_two")
    if not others:
        return opening
    other = sentence.of(others[0])
    if own.measures == other.measures == {"PTS"}:
        closing = other.say("line.only_points")
    else:
        closing = _clause(sentence, others[0], "verb.second_of_two")
    is_long = " and " in opening or " and " in closing
    return sentence.say("line.two", first=opening, second=closing, is_long=is_long)


def each(sentence: Sentence) -> str:
    """Returns the one line that several players had."""
    return sentence.say("player.each", did=_did(sentence.of(sentence.players[0]), "verb.each"))


def more(sentence: Sentence) -> str:
    return sentence.say("more.all", **_figures(sentence))


def _periods(sentence: Sentence) -> list[Sentence]:
    return [sentence.during(scope) for scope in dict.fromkeys(x.scope for x in sentence.facts)]


def _points(part: Sentence) -> list[int]:
    """Returns the winner's points and the loser's, in the part of a sentence about one period."""
    return [int(part.of(team).facts[0].number) for team in part.game.teams]


def _standing(part: Sentence) -> str:
    return f"{max(_points(part))}-{min(_points(part))}"


def at_a_break(sentence: Sentence) -> str:
    """Returns the scores at one or more breaks, at all of which the same team led."""
    breaks = _periods(sentence)
    standings = [part.say("break.standing", standing=_standing(part)) for part in breaks]
    own, other = _points(breaks[0])
    if own == other:
        phrase = "break.tied"
    elif own < other:
        phrase = "break.trailed"
    else:
        phrase = "break.led_once" if len(breaks) == 1 else "break.led"
    return sentence.say(phrase, standings=grammar.listed(standings), standing=_standing(breaks[0]))


def period(sentence: Sentence) -> str:
    """Returns a period that the winner won, with the score after it if the brief has that."""
    own, *later = _periods(sentence)
    return own.say("period.won", standing=_standing(later[0]) if later else None)


BUILDERS = {
    "lead": lead,
    "line": line,
    "each": each,
    "more": more,
    "break": at_a_break,
    "period": period,
}
