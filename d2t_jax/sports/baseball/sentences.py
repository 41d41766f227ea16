"""Puts together those sentences of a baseball recap that take several phrases.

The words are in `wording.toml`.
"""

import dataclasses

from d2t_jax.facts import grammar
from d2t_jax.facts.game_facts import PLAY
from d2t_jax.sports.baseball.course import EARLY
from d2t_jax.sports.baseball.scoring_sentences import event_of, plays_of, scoring, walk_off
from d2t_jax.writing.games.sentence import Sentence
from d2t_jax.writing.games.shared_sentences import lead_with

_ALLOWED = ("pitching.runs", "pitching.hits")


def _did(own: Sentence) -> str:
    """Returns what one player did, as a predicate, or "" if the brief has only a play of his."""
    if feat := own.say("feat.all"):
        return feat
    phrases = ("pitching.outing", "pitching.struck_out", "batting.in_lead")
    return own.listed(phrases, allowed=own.listed(_ALLOWED))


def _modifier(play: Sentence) -> str:
    """Returns what a play did to the score, as in "tiebreaking", if that decided the game."""
    events, event = play.brief.source.events, event_of(play)
    turns = [x for x in events.values() if x.detail("go_ahead") or x.detail("level")]
    last_turn = [x.text for turn in turns[-1:] for x in turn.detail("score")]
    is_last_turn = [x.text for x in event.detail("score")] == last_turn
    is_early = event.detail("opens_scoring") and event.detail("period")[0].number <= EARLY
    return play.say("lead.modifier") if is_last_turn and not is_early else ""


def lead(sentence: Sentence) -> str:
    """Returns the lead, with its deeds in the brief's order. One player's two are one clause."""
    totals = [x for x in sentence.facts if x.measure == "r" and x.scope]
    plays = {event_of(play).head.scope: play for play in plays_of(sentence)}
    deeds: dict[str, str] = {}
    for fact in sentence.brief.facts:
        if fact.measure == PLAY:
            play = plays[fact.scope]
            if fact.scope != next(iter(plays)):  # Only the first play is given its inning.
                undated = [x for x in play.facts if x.measure != "period"]
                play = dataclasses.replace(play, facts=undated)
            else:
                play = dataclasses.replace(play, facts=[*play.facts, *totals])
            deed = play.say("lead.play", modifier=_modifier(play))
            if not deed:  # Nobody is known to have made it.
                return sentence.say("lead.on_a_lapse", deed=play.say("play.lapse"))
            batter = None if play.has("scorer") else play.player
            if batter and batter.label not in deeds and _did(sentence.of(batter)):
                deeds[batter.label] = _play_and_day(play, sentence.of(batter), deed)
            else:
                deeds[fact.scope] = deed
        for player in sentence.players:
            is_his_day = fact.subjects == (player.label,) and not fact.scope
            if is_his_day and player.label not in deeds:
                own = sentence.of(player)
                deeds[player.label] = own.say("lead.player", did=_did(own))
    # The final score has a slot of its own, so {r} and {scope} are left for the big inning.
    others = [x for x in sentence.facts if x.measure != "r"]
    sentence = dataclasses.replace(sentence, facts=[*totals, *others])
    clauses = list(filter(None, deeds.values()))
    if sentence.game.is_drawn:
        return sentence.say("lead.drawn", deed=" and ".join(clauses))
    if sentence.has("title"):
        return sentence.say("lead.title", deed=grammar.listed(clauses))
    is_one_play = len(clauses) == 1 and not sentence.has("h", "rbi", "hr")
    if is_one_play and sentence.has("ends_game") and not sentence.say("lead.rally"):
        return sentence.say("lead.walk_off", deed=clauses[0])
    return lead_with(sentence, clauses)


def _play_and_day(play: Sentence, day: Sentence, deed: str) -> str:
    """Returns a play together with the rest of its batter's day."""
    both = dataclasses.replace(play, facts=[*play.facts, *day.facts])
    return both.say("lead.play_and_day", deed=deed, did=_did(day), modifier=_modifier(play))


def headline(sentence: Sentence) -> str:
    for play in plays_of(sentence):
        if lapse := play.say("headline.on_a_lapse", modifier=_modifier(play)):
            return lapse
        deed = play.say("play.owned", modifier=_modifier(play))
        return sentence.say("headline.with_deed", deed=deed)
    if sentence.value("scope"):
        return sentence.say("headline.big_inning")
    if not sentence.player:
        return sentence.say("headline.result")
    own = sentence.of(sentence.player)
    if deed := own.say("headline.single_deed"):
        return sentence.say("headline.with_deed", deed=deed)
    if deed := own.say("headline.plural_deed"):
        return sentence.say("headline.with_deed", deed=deed, deed_is_plural=True)
    return own.say("headline.clause")


def pitching(sentence: Sentence) -> str:
    """Returns a pitcher's line, or what the lead has left of it."""
    allowed = sentence.listed(_ALLOWED)
    control = sentence.listed(["pitching.striking_out", "pitching.walking"])
    rest = ["pitching.gave_up_hits", "pitching.struck_out", "pitching.walked", "pitching.threw"]
    is_long = " and " in allowed or " and " in control
    return sentence.say(
        "pitcher.line", allowed=allowed, control=control, is_long=is_long, did=sentence.listed(rest)
    )


def each(sentence: Sentence) -> str:
    """Returns the one line that several players had."""
    return sentence.say("player.each", did=sentence.of(sentence.players[0]).say("batting.all"))


BUILDERS = {
    "lead": lead,
    "headline": headline,
    "scoring": scoring,
    "again": scoring,
    "walk_off": walk_off,
    "pitching": pitching,
    "each": each,
}
