"""Claims made in words: those that no box score holds, and those that one can confirm."""

import re
from collections.abc import Sequence

from d2t_jax.sports.basketball.brief import Brief

_BEYOND_THE_TABLE = re.compile(
    r"""\b(?:
    # Other games, and the schedule.
    season\w*|career|year\w*|month|week\w*|streak\w*|straight|consecutive|row|games|contests
    |outings|wins|losses|victories|last|past|previous\w*|prior|recent\w*|late\w*|now|since|again
    |another|still|continu\w+|remain\w*|usual\w*|typical\w*|averag\w+|per|next(?!\ with)|will|'ll
    |would|could|should|upcoming|travel\w*|trip|homestand|heads?|schedule\w*|back|return\w*|debut
    |playoff\w*|postseason|seed|standings|conference|league|division|place|series|franchise
    |history|record|skid|snap\w*|upset|underdogs?|favor\w*|surpris\w+|expected|rare|best|worst|time
    # Injuries and biography.
    |injur\w+|sore\w*|ankle|knee|hamstring|foot|illness|rests?|rested|resting|absence|miss\w*
    |without|sidelined|shorthanded|ejected|foul\w*|trade\w*|acquired|coach|rookie|veteran|stars?
    |superstar|guards?|forwards?|centers?|man|men|backcourt|frontcourt|starts?|lineup|old|former
    # The course of play.
    |seconds|left|buzzer|clutch|winner|game\ -\ winning|runs?|paint|fast|fastbreak|transition
    |chance|many|changes|ties|comeback|rall\w+|erased|overcame|early|stretch|dunk\w*|layup|jumper
    |never|wire|crowd|afternoon|evening|plus|minus|(?:double|triple)\ (?:-\ )?overtime
    # Counts and comparisons that nothing here can confirm.
    |other(?!\ hand|\ side)|only\ (?:player|starter|one)|lone|no|nobody|none|else|latter|least
    |four|five|six|seven|eight|nine|ten|dozen|pair\ of|trio\ of|fifth|sixth|seventh|eighth|ninth
    |tenth|near\w*|shy|short|almost|flirted|perfect|double\ -\ digit\ (?:lead|deficit)
    |(?:second|third|fourth)\ (?:-\ )?(?:leading|highest|on|in)
    |high\ (?:of\ )?\d+\ (?!point|-\ point)\w+|(?:in|the)\ (?:assists|rebounds)\ with
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_PERIOD = re.compile(r"\b(?:quarter|half|period|frame|first|second(?! unit)|third|fourth)")
_PRONOUN = re.compile(r"\b(?:[Hh]e|[Hh]is|him)\b")
_CAPITALS = frozenset({"FG", "FT", "OT", "3Pt", "3PT"})
_BENCH = r"bench|reserve|second unit"
_LEADS = re.compile(
    r"(?:team (?:- )?high|\bled\b|\blead\b|leading|leader|\bpac(?:ed?|ing)\b|top scorer"
    rf"|spearhead\w*|high (?:- )?point)(?P<bench>(?: (?!way)\S+){{0,4}} (?:{_BENCH}))?"
)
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
    "<WON>": re.compile(
        r"\b(?:win|victory|defeated|beat|took down|topped|held off|winning effort)\b"
    ),
    "<LOST>": re.compile(r"\b(?:loss|in (?:the )?defeat|losing|(?:fell|lost) (?:to|\d+))\b"),
    "<HOME>": re.compile(r"at home|home (?:win|loss|victory|court|floor)"),
    "<AWAY>": re.compile(r"\broad\b"),
    "<OVERTIME>": re.compile(r"overtime|\bOT\b"),
}
_OWN_TEAM = re.compile(r"(?<!against )(?<!against the )(?<!over the )<(?:WINNER|LOSER)[-A-Z]*>")
_VENUE = re.compile(r"\b(host|hosting|visiting|in) (<(?:WINNER|LOSER)[-A-Z]*>)")


def wording_holds(sentence: Sequence[str], brief: Brief) -> bool:
    """Whether the brief bears out all that the sentence says apart from its numbers."""
    text = " ".join(sentence)
    words = " ".join(token for token in sentence if not token.startswith("<"))
    if _BEYOND_THE_TABLE.search(words) or any(map(_is_foreign, sentence[1:])) or not brief.plan:
        return False
    named = [brief.slots[token] for token in sentence if token in brief.slots]
    subject = brief.traits((named or brief.entities)[0])
    if any(claim.search(text) and trait not in subject for trait, claim in _SUBJECT_CLAIMS.items()):
        return False
    for word, slot in _VENUE.findall(text):
        side = "<AWAY>" if word == "visiting" else "<HOME>"
        if slot not in brief.slots or side not in brief.traits(brief.slots[slot]):
            return False
    if not named and (len(brief.players) > 1 or (len(brief.teams) > 1 and "hey " in text)):
        return False  # Nothing says whom a pronoun means.
    return _player_claims_hold(text, brief) if brief.players else not _PRONOUN.search(text)


def _player_claims_hold(text: str, brief: Brief) -> bool:
    if _PERIOD.search(text):
        return False  # A box score has no player's figures by period.
    for trait, claim in _PLAYER_CLAIMS.items():
        for match in claim.finditer(text):
            if not all(trait in traits for traits in _about(text, match.start(), brief)):
                return False
    sides = {player.home for player in brief.players}
    teams = {brief.slots[slot].home for slot in _OWN_TEAM.findall(text) if slot in brief.slots}
    if len(teams) == 1 and not teams <= sides:
        return False
    if re.search("double (?:- )?(?:figure|digit)", text) and any(
        p.stats.get("PTS", 0) < 10 for p in brief.players
    ):
        return False
    for match in _LEADS.finditer(text):
        trait = "<TOP-RESERVE>" if match["bench"] else "<RANK0>"
        if not any(trait in traits for traits in _about(text, match.start(), brief)):
            return False
    return True


def _about(text: str, position: int, brief: Brief) -> list[list[str]]:
    """The traits of the players that the words at `position` are about.

    They are those named last before it, with no number between their names; or else the next.
    """
    runs = [re.findall(r"<PLAYER\d+>", part) for part in re.split(r" \d+ ", text[:position])]
    slots = next(filter(None, reversed(runs)), re.findall(r"<PLAYER\d+>", text[position:])[:1])
    players = [brief.slots[slot] for slot in slots if slot in brief.slots] or brief.players[:1]
    return [brief.traits(player) for player in players]


def _is_foreign(token: str) -> bool:
    """Whether this is a name from outside the game, or a figure that no cell holds."""
    if token in _CAPITALS or token.startswith("<") or token.isdecimal():
        return False
    return token[0].isupper() or any(character.isdigit() for character in token)
