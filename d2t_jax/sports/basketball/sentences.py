"""Puts together those sentences of a basketball recap that take several phrases.

The words are in `wording.toml`.
"""

from collections.abc import Sequence

from d2t_jax.data.games.game import Player, Team
from d2t_jax.facts import grammar
from d2t_jax.sports.basketball.facts import COUNTING
from d2t_jax.writing.games.printing import Value
from d2t_jax.writing.games.sentence import Sentence
from d2t_jax.writing.games.shared_sentences import lead_with

_RESULT_FIRST_TURN = 7


def _figures(own: Sentence) -> dict[str, Value]:
    """Returns the slots {figures} and {several} of one player: his points, then the largest."""
    sizes = {fact.measure: fact.number for fact in own.facts}
    others = sorted(COUNTING[1:], key=lambda measure: -sizes.get(measure, 0))
    counts = own.say_all(f"count.{measure}" for measure in ("PTS", *others))
    return {
        "figures": grammar.listed(counts),
        "several": len(counts) > 1,
        "with_threes": grammar.listed([*counts, *own.say_all(["count.FG3M"])]),
    }


def _did(own: Sentence, verb: str) -> str:
    """Returns what one player did. `verb` names the phrase that stands before plain figures."""
    figures = _figures(own)
    return own.say("did.all", verb=own.say(verb, **figures), **figures)


def _clause(sentence: Sentence, player: Player, verb: str, *, with_team: bool = False) -> str:
    own = sentence.of(player)
    return own.say("line.alone", did=_did(own, verb), team=sentence.team if with_team else None)


def _deeds(sentence: Sentence, players: Sequence[Player]) -> list[str]:
    """Returns a clause for each of the lead's players, or one for all if they did the same."""
    lines = {_did(sentence.of(player), "verb.in_the_lead") for player in players}
    if len(players) > 1 and len(lines) == 1:
        return [sentence.say("player.each", players=players, did=lines.pop(), team=None)]
    deeds: list[str] = []
    for player in players:
        follows_figures = bool(deeds) and sentence.of(players[0]).has("PTS")
        deeds.append(
            _clause(sentence, player, "verb.added" if follows_figures else "verb.in_the_lead")
        )
    return deeds


def headline(sentence: Sentence) -> str:
    return sentence.say("headline.each" if len(sentence.players) > 1 else "headline.all")


def _swing(sentence: Sentence) -> dict[str, Value]:
    """Returns the lead's slots for the margin at a break, or for the winner's huge quarter."""
    for fact in sentence.facts:
        if fact.measure == "PTS" and fact.scope:
            slot = "margin" if fact.operation == "margin" else "quarter_points"
            return {slot: int(fact.number), "scope": fact.scope}
    return {}


def lead(sentence: Sentence) -> str:
    winners = [player for player in sentence.players if sentence.game.won(player)]
    losers = [player for player in sentence.players if player not in winners]
    swing = _swing(sentence)
    is_simple = len(winners) == 1 and not losers and not swing and not sentence.say("lead.rally")
    if (
        is_simple
        and not sentence.has("title", "series_score")
        and sentence.turn == _RESULT_FIRST_TURN
    ):
        star = sentence.of(winners[0])
        if star.measures.issubset(COUNTING):
            return sentence.say("lead.result_first", **_figures(star))
    deeds = _deeds(sentence, winners)
    if "margin" in swing and not sentence.has("rallied"):
        deed = ", ".join(deeds)
        text = sentence.say("lead.nearly_blown", deed=deed, deed_is_long=" and " in deed, **swing)
    else:
        text = lead_with(sentence, deeds, **swing)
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
    if other.measures == {"PTS"} and other.value("PTS") == own.value("PTS"):
        closing = other.say("line.same_points")
    elif own.measures <= {"PTS", "bench"} and other.measures == {"PTS"}:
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


def _points(part: Sentence, team: Team) -> int:
    """Returns a team's points, in the part of a sentence about one period or break."""
    return int(part.of(team).facts[0].number)


def _standing(part: Sentence) -> str:
    points = [_points(part, team) for team in part.game.teams]
    return f"{max(points)}-{min(points)}"


def _standings(breaks: Sequence[Sentence]) -> str:
    return grammar.listed([x.say("break.standing", standing=_standing(x)) for x in breaks])


def at_a_break(sentence: Sentence) -> str:
    """Returns the scores at one or more breaks, at all of which the same team led, or neither."""
    breaks = _periods(sentence)
    if not sentence.team:
        phrase = "break.tied"
    else:
        phrase = "break.led_once" if len(breaks) == 1 else "break.led"
    return breaks[0].say(phrase, standings=_standings(breaks), standing=_standing(breaks[0]))


def period(sentence: Sentence) -> str:
    """Returns who won a period, with what that led to."""
    own, *later = _periods(sentence)
    (team,) = sentence.teams
    other = sentence.game.opponent(team)
    outcome = ""
    if sentence.brief.topic != "period":
        outcome = sentence.say(f"period.{sentence.brief.topic}")
    elif later:
        is_ahead = _points(later[0], team) > _points(later[0], other)
        phrase = "period.ahead" if is_ahead else "period.behind"
        outcome = later[0].say(phrase, standing=_standing(later[0]))
    phrase = "period.won" if sentence.brief.topic != "forced_overtime" else "period.won_by_name"
    return own.say(phrase, other=other, standing=_standing(own), outcome=outcome)


def comeback(sentence: Sentence) -> str:
    """Returns the loser's lead at the last breaks, and the period that overturned it."""
    *breaks, last = _periods(sentence)
    return last.say("period.comeback", standings=_standings(breaks), standing=_standing(last))


def rally(sentence: Sentence) -> str:
    """Returns how close the loser came, with the winner's largest lead if the brief has it."""
    winner, loser = sentence.game.teams
    largest = sentence.of(winner).value("biggest_lead")
    return sentence.of(loser).say("period.rally", biggest_lead=largest)


BUILDERS = {
    "lead": lead,
    "headline": headline,
    "line": line,
    "each": each,
    "more": more,
    "break": at_a_break,
    "period": period,
    "fell_short": period,
    "forced_overtime": period,
    "comeback": comeback,
    "rally": rally,
}
