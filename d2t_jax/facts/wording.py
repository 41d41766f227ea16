"""Claims made in words: those that no box score holds, and those that one can confirm."""

import re
from collections.abc import Sequence

from d2t_jax.plans.brief import Brief

# Other games, the schedule, injuries, biography, and the course of play within a quarter.
_BEYOND_THE_TABLE = re.compile(
    r"""\b(?:season\w*|career|year\w*|month|week\w*|streak\w*|straight|consecutive|row|games
    |contests|outings|wins|losses|victories|last|past|previous\w*|prior|recent\w*|late\w*|now|since
    |again|another|still|continu\w+|remain\w*|usual\w*|typical\w*|averag\w+|per|next(?!\ with)|will|'ll|would
    |could|should|upcoming|travel\w*|trip|homestand|head|heads|schedule\w*|back(?!\ and)|return\w*|debut
    |playoff\w*|postseason|seed|standings|conference|league|division|place|series|franchise|history
    |record|skid|snap\w*|injur\w+|sore\w*|ankle|knee|hamstring|foot|illness|rest\w*|absence|miss\w*
    |without|sidelined|shorthanded|ejected|foul\w*|trade\w*|acquired|coach|rookie|veteran|star\w?
    |superstar|guards?|forwards?|centers?|man|men|backcourt|frontcourt|start|starts|lineup|old|former
    |seconds|left|buzzer|clutch|winner|game\ -\ winning|run|runs|paint|fast|fastbreak|transition|chance
    |many|changes|ties|comeback|rall\w+|erased|overcame|early|stretch|dunk\w*|layup|jumper|crowd
    |upset|underdogs?|favor\w*|surpris\w+|expected|rare|best|worst|time|afternoon|evening|plus|minus
    |other(?!\ hand|\ side)|only\ (?:player|starter|one)|lone|no|nobody|none|else|latter|least
    |five|six|seven|eight|nine|ten|four|dozen|pair\ of|trio\ of\ \w+s|fifth|sixth|seventh|eighth
    |ninth|tenth|near\w*|shy|short|almost|flirted|perfect|double\ -\ digit\ (?:lead|deficit)
    |(?:double|triple)\ (?:-\ )?overtime|(?:second|third|fourth)\ (?:-\ )?(?:leading|highest|on|in))\b""",
    re.VERBOSE | re.IGNORECASE,
)
_PERIOD = re.compile(
    r"\b(?:quarters?|half|halftime|periods?|frame|first|second(?! unit)|third|fourth)\b"
)
_LEADS = r"team - high|team high|\bled\b|\blead\b|leading|leader|\bpac(?:ed?|ing)\b|top scorer|high -? ?point"
_BENCH = r"bench|reserve|second unit"
_CAPITALS = frozenset({"FG", "FT", "OT", "3Pt", "3PT"})
# A player's trait, and the wording that claims it.
_PLAYER_CLAIMS = {
    "<DOUBLE-DOUBLE>": re.compile(r"double (?:- )?double"),
    "<TRIPLE-DOUBLE>": re.compile(r"triple (?:- )?double"),
    "<GAME-HIGH>": re.compile(r"game (?:- )?high|all scorers|all players|the game in"),
    "<RESERVE>": re.compile(_BENCH),
    "<STARTER>": re.compile(r"\bstart(?:er|ed|ing)"),
}
# The same for the entity that the sentence names first.
_SUBJECT_CLAIMS = {
    "<WON>": re.compile(r"in the (?:win|victory)|defeated|\bbeat\b|took down"),
    "<LOST>": re.compile(r"in the (?:loss|defeat)|losing|\b(?:fell|lost) to"),
    "<HOME>": re.compile(r"at home|home (?:win|loss|victory|court|floor)"),
    "<AWAY>": re.compile(r"\broad\b"),
    "<OVERTIME>": re.compile(r"overtime|\bOT\b"),
}
_VENUE = re.compile(r"\b(host|hosting|visiting|in) (<(?:WINNER|LOSER)[-A-Z]*>)")


def wording_holds(sentence: Sequence[str], brief: Brief) -> bool:
    """Whether the brief bears out all that the sentence says apart from its numbers."""
    words = [token for token in sentence if not token.startswith("<")]
    text = " ".join(sentence)
    if _BEYOND_THE_TABLE.search(" ".join(words)) or any(map(_is_foreign, sentence[1:])):
        return False
    named = [brief.slots[token] for token in sentence if token in brief.slots] or brief.entities
    players = [player for player in brief.players if player in named] or brief.players
    if not named or (players and _PERIOD.search(text)):
        return False
    subject = brief.traits(named[0])
    if any(claim.search(text) and trait not in subject for trait, claim in _SUBJECT_CLAIMS.items()):
        return False
    for word, slot in _VENUE.findall(text):
        if slot not in brief.slots or brief.slots[slot].home == (word == "visiting"):
            return False
    traits = [brief.traits(player) for player in players]
    # "Both came off the bench" is about them all; otherwise, the player named last before it.
    for trait, claim in _PLAYER_CLAIMS.items():
        for match in claim.finditer(text) if players else ():
            if not all(trait in own for own in _about(text[: match.start()], brief) or traits[:1]):
                return False
    leader = (
        "<TOP-RESERVE>"
        if re.search(rf"(?:{_LEADS}) (?:\w+ ){{0,4}}(?:{_BENCH})", text)
        else "<RANK0>"
    )
    for match in re.finditer(_LEADS, text) if players else ():
        if not any(leader in own for own in _about(text[: match.start()], brief) or traits[:1]):
            return False
    return True


def _about(before: str, brief: Brief) -> list[list[str]]:
    """The traits of the players named last in `before`, with no number between their names."""
    runs = [re.findall(r"<PLAYER\d+>", part) for part in re.split(r" \d+ ", before)]
    last = next((run for run in reversed(runs) if run), [])
    return [brief.traits(brief.slots[slot]) for slot in last if slot in brief.slots]


def _is_foreign(token: str) -> bool:
    """Whether this is a name from outside the game, or a figure that no cell holds."""
    if token in _CAPITALS or token.startswith("<") or token.isdecimal():
        return False
    return token[0].isupper() or any(character.isdigit() for character in token)
