"""Puts together the sentences that the recaps of all sports share."""

from collections.abc import Sequence

from d2t_jax.writing.games.sentence import Sentence


def lead_with(sentence: Sentence, deeds: Sequence[str]) -> str:
    """Returns a lead: what some players did, and then the result."""
    if not deeds:
        return sentence.say("lead.result")
    slots = {"deed": ", ".join(deeds), "deed_is_long": " and " in deeds[-1]}
    if len(deeds) > 1:
        return sentence.say("lead.joined", **slots)
    if sentence.say("lead.rally"):
        return sentence.say("lead.deed_and_rally", **slots)
    return sentence.say("lead.one_deed", **slots)


def records(sentence: Sentence) -> str:
    """Returns each team's record after the game."""
    parts = []
    for team in sentence.teams:
        phrase = "record.won" if sentence.game.won(team) else "record.lost"
        parts.append(sentence.of(team).say(phrase))
    return ", and ".join(parts)


BUILDERS = {"records": records}
