"""Puts together the sentences that the recaps of all sports share."""

import dataclasses
from collections.abc import Sequence

from d2t_jax.writing.games.plain import predicate
from d2t_jax.writing.games.printing import Value
from d2t_jax.writing.games.sentence import Sentence


def lead_with(sentence: Sentence, deeds: Sequence[str], **slots: Value) -> str:
    """Returns a lead: what some players did, and then the result. `slots` are the sport's own."""
    if not deeds:
        return sentence.say("lead.result", **slots)
    slots |= {"deed": ", ".join(deeds), "deed_is_long": " and " in " ".join(deeds)}
    if len(deeds) > 1 or sentence.game.is_drawn:
        return sentence.say("lead.joined", **slots)
    if sentence.say("lead.rally", **slots):
        return sentence.say("lead.deed_and_rally", **slots)
    return sentence.say("lead.one_deed", **slots)


def lead(sentence: Sentence) -> str:
    """Returns the lead of a sport that has no builder for it."""
    deeds = [f"{player.name} {_did(sentence.of(player))}" for player in sentence.players]
    return lead_with(sentence, deeds)


def each(sentence: Sentence) -> str:
    """Returns the one line that several players had."""
    return sentence.say("player.each", did=_did(sentence.of(sentence.players[0])))


def _did(own: Sentence) -> str:
    return predicate(dataclasses.replace(own, team=None))


def records(sentence: Sentence) -> str:
    """Returns each team's record after the game."""
    parts = []
    for team in sentence.teams:
        phrase = "record.won" if sentence.game.won(team) else "record.lost"
        parts.append(sentence.of(team).say(phrase))
    return ", and ".join(parts)


BUILDERS = {"lead": lead, "each": each, "records": records}
