"""What a report should not read like, even where its figures are right."""

import re
from collections.abc import Sequence

from d2t_jax.sports.basketball.brief import Brief

Written = Sequence[tuple[Brief, list[str]]]  # The report's paragraphs so far.

_VERB = re.compile(r"(?!blocked)[a-z]{3,}ed")
_ONCE_ONLY = frozenset({"superior", "shooters", "dominated"})
# The generator picks a verdict before it picks the figure, so the two often disagree.
_VERDICTS = frozenset(
    """
    decisive key difference ratio huge factor killed unconscious unhealthy healthy coughed needed
    noteworthy impressive whopping paltry stellar outstanding excellent great good solid strong
    poor poorly ugly easy comfortable careful tidy efficient hot cold respectable biggest slight
    enough coast mightily struggled meager blowout away giving furthering nice uncharacteristic also
    """.split()  # noqa: SIM905
)
_AWKWARD = re.compile(
    r"\ball (?!5 )\d|\b(?:just|only) \d+ (?!percent|minutes)|\b(\w+) \1\b|into the half"
    r"|<(?:WINNER|LOSER)[-A-Z]*> \( [\d -]+ (?:FG|FT|3Pt)"  # A player's line after a team's name.
)


def words_to_avoid(brief: Brief, written: Written) -> set[str]:
    """Verdicts on a team, and the favourite words that beam search would keep coming back to."""
    avoid = {word for _, tokens in written[-2:] for word in tokens if _VERB.fullmatch(word)}
    if not brief.players:
        about_teams = {
            word for earlier, tokens in written if not earlier.players for word in tokens
        }
        avoid |= _VERDICTS | (_ONCE_ONLY & about_teams)
    return avoid


def reads_well(tokens: Sequence[str], brief: Brief) -> bool:
    text = " ".join(tokens)
    if not brief.players and _VERDICTS.intersection(tokens):
        return False
    repeats = text.count("off the bench") > max(1, len(brief.players))
    return not (repeats or _AWKWARD.search(text) or text.count("(") != text.count(")"))
