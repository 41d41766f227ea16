"""Puts together the sentences about a half-inning's runs. The words are in `wording.toml`."""

import dataclasses
import itertools
from collections.abc import Sequence

from d2t_jax.facts import grammar
from d2t_jax.facts.game_facts import PLAY, Event
from d2t_jax.sports.baseball.causes import DRIVES
from d2t_jax.writing.games.printing import Value
from d2t_jax.writing.games.sentence import Sentence

_FAR = 4  # A side that trails by this many runs has not come close.


def plays_of(sentence: Sentence) -> list[Sentence]:
    """Returns each play of a sentence, with the period and the title that are its own."""
    found = []
    for play in sentence.plays:
        half = event_of(play).label
        facts = [x for x in play.facts if x.measure != "period" or x.scope == half]
        owners = (play.player.label,) if play.player else None
        facts += [x for x in sentence.facts if x.measure == "starter" and x.subjects == owners]
        found.append(dataclasses.replace(play, facts=facts))
    return found


def event_of(play: Sentence) -> Event:
    (head,) = (fact for fact in play.facts if fact.measure == PLAY)
    return play.brief.source.events[head.scope]


def _setting(sentence: Sentence, plays: Sequence[Sentence]) -> dict[str, Value | None]:
    """Returns the slots that belong to the half-inning, and not to its last play."""
    inning, _, half = event_of(plays[0]).label.partition("-")
    scored = {x.label for x in sentence.brief.source.events.values() if x.detail("score")}
    (score,) = event_of(plays[-1]).detail("score")
    high, low = map(int, score.text.split("-"))
    return {
        "answers": half == "B" and f"{inning}-T" in scored,
        "go_ahead": any(play.has("go_ahead") for play in plays),
        "is_far": high - low >= _FAR,
        "r": sentence.value("r"),
        "scope": int(inning),
    }


def scoring(sentence: Sentence) -> str:
    """Returns the plays of one half-inning, with the score that they left."""
    plays = plays_of(sentence)
    last, slots = plays[-1], _setting(sentence, plays)
    if reached := [x for x in plays if not event_of(x).detail("score")]:
        return last.say("scoring.set_up", others=_reached(reached), **slots)
    if not sentence.has("period", "r"):  # The sentence before has told the inning's first runs.
        return last.say("scoring.later", others=_nouns(_alike(plays), "play.by"), **slots)
    if len(plays) == 1:
        is_retold = sentence.brief.topic == "again" and last.value(PLAY) in DRIVES
        return last.say("scoring.again" if is_retold else "scoring.one", **slots)
    if not all(play.say("play.owned") for play in plays):
        clauses = grammar.listed([play.say("play.drove") for play in plays])
        return last.say("scoring.clauses", others=clauses, **slots)
    groups = _alike(plays)
    slots["is_long"] = len(groups) > 2 or len(groups) < len(plays) > 2
    slots["others"] = _nouns(groups, "play.by")
    if all(play.value(PLAY) in DRIVES and not play.has("pitcher") for play in plays):
        slots["gotten"] = _nouns(groups, "play.from")
    return last.say("scoring.several", **slots)


def _alike(plays: Sequence[Sentence]) -> list[list[Sentence]]:
    """Groups like hits by different batters. The half-inning's last play stays the last."""
    groups: dict[object, list[Sentence]] = {}
    for at, play in enumerate(plays):
        key: object = at
        has_a_sequel = any(_led_to([play], later) for later in plays[at + 1 : at + 2])
        is_plain = not (has_a_sequel or play.has("pitcher", "starter"))
        if is_plain and play.value(PLAY) in (*DRIVES, "walk"):
            key = play.say("play.noun")
        if any(other.player is play.player for other in groups.get(key, ())):
            key = at
        groups[key] = [*groups.pop(key, ()), play]
    return list(groups.values())


def _nouns(groups: Sequence[Sequence[Sentence]], phrase: str) -> str:
    """Returns a list of plays. A play whose runs all came on a lapse is one item with that."""
    nouns: list[str] = []
    for at, group in enumerate(groups):
        batters = [play.player for play in group if play.player]
        name = f"{phrase}.several" if len(group) > 1 else f"{phrase}.one"
        follows_its_play = at > 0 and _led_to(groups[at - 1], group[0])
        slots = {
            "occasion": nouns.pop() if follows_its_play else None,
            "back_to_back": _are_back_to_back(group),
        }
        nouns.append(group[-1].say(name, players=batters, **slots))
    if len(nouns) == 2 and len(groups[0]) == 1:  # The second's own "and" needs no comma.
        return " and ".join(nouns)
    return grammar.listed(nouns)


def _figure(play: Sentence, measure: str) -> float | None:
    return next((fact.number for fact in event_of(play).detail(measure)), None)


def _led_to(plays: Sequence[Sentence], lapse: Sentence) -> bool:
    """Returns whether a lapse came on a lone play, and brought all of its runs."""
    is_its_sequel = event_of(lapse).head.scope.startswith(f"{event_of(plays[0]).head.scope},")
    has_all_runs = _figure(lapse, "play_runs") == _figure(plays[0], "play_runs")
    return len(plays) == 1 and is_its_sequel and has_all_runs


def _are_back_to_back(plays: Sequence[Sentence]) -> bool:
    """Returns whether some plays are two homers between which nobody was out, on base or home."""
    if [play.value(PLAY) for play in plays] != ["homer", "homer"]:
        return False
    first, second = plays
    scopes = list(first.brief.source.events)
    places = [scopes.index(event_of(play).head.scope) for play in plays]
    outs = _figure(first, "outs")
    has_no_out_between = outs is not None and outs == _figure(second, "outs")
    return places[1] == places[0] + 1 and has_no_out_between and _figure(second, "play_runs") == 1


def walk_off(sentence: Sentence) -> str:
    """Returns how those who scored on the game's last play had reached base, and then that play."""
    *reached, last = plays_of(sentence)
    slots = _setting(sentence, [last])
    if not reached:
        return last.say("walk_off.alone", **slots)
    return last.say("walk_off.set_up", others=_reached(reached), **slots)


def _reached(plays: Sequence[Sentence]) -> str:
    """Returns how some runners reached base, as in "Crane walked and Oakes and Veck singled"."""
    clauses = []
    for _, alike in itertools.groupby(plays, lambda play: play.value(PLAY)):
        own = list(alike)
        clauses.append(own[0].say("play.reached", players=[x.player for x in own if x.player]))
    return grammar.listed(clauses)
