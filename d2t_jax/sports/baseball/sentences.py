"""Puts together those sentences of a baseball recap that take several phrases.

The words are in `wording.toml`.
"""

from d2t_jax.facts import grammar
from d2t_jax.sports.baseball.news import FEATS
from d2t_jax.writing.games.sentence import Sentence
from d2t_jax.writing.games.shared_sentences import lead_with

_ALLOWED = ("pitching.runs", "pitching.hits")


def _did(own: Sentence) -> str:
    """Returns what one player did, as a predicate, or "" if the brief has only a play of his."""
    if feat := own.say("feat.all"):
        return feat
    phrases = ("pitching.outing", "pitching.struck_out", "batting.all")
    return own.listed(phrases, allowed=own.listed(_ALLOWED))


def lead(sentence: Sentence) -> str:
    """Returns the lead. Its play comes first, unless a player had a rare feat."""
    lines = (sentence.of(player) for player in sentence.players)
    deeds = [deed for own in lines if (deed := own.say("lead.player", did=_did(own)))]
    for play in sentence.plays:
        deed = play.say("lead.play", modifier=play.say("lead.modifier"))
        is_whole_story = play.has("ends_game") and not deeds and not sentence.has("comeback")
        if is_whole_story and sentence.turn % 3 != 0:
            return sentence.say("lead.walk_off", deed=deed)
        deeds = [*deeds, deed] if sentence.has(*FEATS) else [deed, *deeds]
    return lead_with(sentence, deeds)


def headline(sentence: Sentence) -> str:
    if sentence.plays:
        return sentence.say("headline.with_deed", deed=sentence.plays[0].say("play.owned"))
    if not sentence.player:
        return sentence.say("headline.result")
    own = sentence.of(sentence.player)
    if deed := own.say("headline.single_deed"):
        return sentence.say("headline.with_deed", deed=deed)
    if deed := own.say("headline.plural_deed"):
        return sentence.say("headline.with_deed", deed=deed, deed_is_plural=True)
    return own.say("headline.clause")


def scoring(sentence: Sentence) -> str:
    """Returns one or two scoring plays, with the score that they left."""
    *earlier, last = sentence.plays
    if not earlier:
        return last.say("scoring.one")
    phrase = "scoring.two_alike" if sentence.brief.topic == "plays" else "scoring.two"
    return last.say(phrase, earlier=earlier[0].say("play.did"), earlier_player=earlier[0].player)


def setup(sentence: Sentence) -> str:
    """Returns how those who scored on the game's last play had reached base."""
    first, *later = sentence.plays
    clauses = [first.say("play.first_reached"), *(play.say("play.reached") for play in later)]
    return sentence.say("play.setup", others=grammar.listed(clauses))


def line(sentence: Sentence) -> str:
    """Returns a batter's line, or else a pitcher's."""
    if text := sentence.say("batting.line"):
        return text
    allowed = sentence.listed(_ALLOWED)
    control = sentence.listed(["pitching.striking_out", "pitching.walking"])
    without_outing = sentence.listed(
        ["pitching.struck_out", "pitching.walked", "pitching.threw", "pitching.decision"]
    )
    is_long = " and " in allowed or " and " in control
    return sentence.say(
        "pitcher.line", allowed=allowed, control=control, is_long=is_long, did=without_outing
    )


def each(sentence: Sentence) -> str:
    """Returns the one line that several players had."""
    return sentence.say("player.each", did=_did(sentence.of(sentence.players[0])))


BUILDERS = {
    "lead": lead,
    "headline": headline,
    "play": scoring,
    "plays": scoring,
    "setup": setup,
    "line": line,
    "each": each,
}
