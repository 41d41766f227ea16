"""A brief as the generators that were stored in format 1 read it."""

from collections.abc import Iterator, Sequence
from typing import Any

from d2t_jax.data.games.game import Entity, Team
from d2t_jax.facts.fact import Fact
from d2t_jax.sports.baseball import course
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.baseball.game import Ballgame
from d2t_jax.sports.baseball.verbalise import tag
from d2t_jax.writing.games.brief import RESULT, GameBrief
from d2t_jax.writing.games.slots import DAY, slot

# The measures of each kind of group, in the order in which they were given.
_OF_A_PLAY = (
    *("play", "leadoff", "outs", "loaded", "pitcher", "period", "loads", "ends_inning"),
    *("ends_game", "scorer", "score"),
)
_OF_A_LINE = (
    *("p_w", "p_r", "p_er", "p_h", "innings", "p_out", "p_so", "p_bb", "p_np", "p_s", "p_win"),
    *("p_loss", "p_save", "p_sv", "h", "ab", "hr", "d", "rbi", "r", "bb", "sb", "e"),
)
_PITCHED = {"perfect": "<PERFECT>", "held_scoreless": "<SCORELESS>", "worked": "<SCORELESS>"}


def format_1(brief: GameBrief) -> list[str]:
    game: Any = brief.source.game
    moments = {x.scope: x for half in game.halves for x in course.moments(half)}
    words = []
    for group, facts in brief.groups.items():
        if group == RESULT:
            words += _result(game, {fact.measure for fact in facts})
        elif facts[0].scope in moments:
            moment = moments[facts[0].scope]
            words += [
                x for fact in _ordered(facts, _OF_A_PLAY) for x in _of_play(game, moment, fact)
            ]
            words.append(_side(game, moment.half.home))
        elif facts[0].subjects:
            words += _of_entity(game, game.entities[facts[0].subjects[0]], facts)
    unnamed = (x for x in brief.entities if slot(game, x) not in words)
    return words + [word for entity in unnamed for word in ("<NAME>", *_named(game, entity))]


def _ordered(facts: Sequence[Fact], order: Sequence[str]) -> list[Fact]:
    return sorted((x for x in facts if x.measure in order), key=lambda x: order.index(x.measure))


def _named(game: Ballgame, entity: Entity | None) -> list[str]:
    return [*dict.fromkeys(slot(game, entity, city=x) for x in (True, False) if entity)]


def _side(game: Ballgame, home: bool) -> str:
    return "<WON>" if home == game.teams[0].home else "<LOST>"


def _result(game: Ballgame, measures: set[str]) -> list[str]:
    words = ["<RESULT>", *(word for team in game.teams for word in _named(game, team))]
    words += [str(team.stats[game.SCORE]) for team in game.teams]
    if course.came_back(game):
        words.append("<COMEBACK>")
    if "length" in measures:
        words += ["<EXTRA>", str(game.halves[-1].inning if game.halves else game.innings)]
    if "day" in measures:
        words += [DAY, DAY]
    return words


def _of_play(game: Ballgame, moment: Moment, fact: Fact) -> list[str]:
    who = _named(game, game.entities[fact.subjects[0]] if fact.subjects else None)
    match fact.measure:
        case "play":
            runs = ["<SCORES>", str(moment.play.runs)] if moment.play.runs else []
            effect = f"<{'ENDS' if moment.ends(game) else moment.effect}>"
            return ["<PLAY>", *who, tag(f"by_{moment.event}".replace(" ", "_")), *runs, effect]
        case "score":
            return ["<SCORE>", *fact.text.split("-"), f"<{moment.standing}>"]
        case "ends_game":
            return [] if moment.play.runs else ["<CLOSES>", "<GAME>"]
    return {
        "leadoff": ["<LEADOFF>"],
        "outs": ["<OUTS>", fact.text],
        "loaded": ["<RUNNERS>", "<LOADED>"],
        "pitcher": ["<OFF>", *who],
        "period": ["<WHEN>", f"<INNING{moment.half.inning}>"],
        "loads": ["<LOADS>"],
        "ends_inning": ["<CLOSES>"],
        "scorer": ["<SCORER>", *who],
    }[fact.measure]


def _of_entity(game: Ballgame, entity: Any, facts: Sequence[Fact]) -> Iterator[str]:
    for fact in (fact for fact in facts if fact.scope.isdecimal()):
        inning = f"<INNING{fact.scope}>"
        if isinstance(entity, Team):
            earlier = any(
                x.runs for x in game.halves if x.home == entity.home and x.inning < int(fact.scope)
            )
            yield from ("<RUNS>", fact.text, inning)
            if earlier:
                yield "<ADDED>"
            yield _side(game, entity.home)
        elif fact.measure in _PITCHED:
            yield from ("<WORKED>", slot(game, entity), inning, _PITCHED[fact.measure])
            yield _side(game, not entity.home)
    if not (line := _ordered([fact for fact in facts if not fact.scope], _OF_A_LINE)):
        return
    yield from ("<LINE>", *_named(game, entity))
    if "p_ip1" in entity.stats:
        yield "<STARTER>" if course.started(game, entity) else "<RELIEVER>"
    for fact in line:
        if fact.measure == "p_w":
            yield from ("<RECORD>", fact.text, str(entity.stats.get("p_l")))
        elif fact.measure == "innings":
            yield from ("<P-IP1>", *fact.text.split())
            if entity.stats.get("p_r") == 0:
                yield "<SCORELESS>"
        else:
            yield tag(fact.cells[0].column)
            if fact.measure not in ("p_win", "p_loss", "p_save"):
                yield f"<NTH{fact.text}>" if fact.measure == "p_sv" else fact.text
    yield _side(game, entity.home)
