"""What a report should not read like, even where its figures are right."""

import re
from collections.abc import Sequence

from d2t_jax.corpora.game import Game, Team
from d2t_jax.sports.basketball.brief import DAY, Brief
from d2t_jax.sports.basketball.slots import takes_article

Written = Sequence[tuple[Brief, list[str]]]  # The report's paragraphs so far.

_VERB = re.compile(r"(?!blocked)[a-z]{3,}ed")
_RESULT = re.compile(r"\b(?:defeated|beat|down|topped|held off|win|victory|fell|lost|loss)\b")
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
    r"|(?:,|and) \d+ minutes|and \d+ - of - \d+ shooting|player of the game"
    r"|it was all|combined .*combined|scor\w+ [^.]* at (?:the )?half|(?:bench|reserves"
    r"|unit) with [^<]* off the bench|(?:included|hauled in(?: a modest)?) \d+ (?:minutes|points)"
    r"|points in \d+ (?!minutes)|- point , \d+ - of|and <PLAYER\d+> \( \d+ points|, on \."
    r"|line and <[WL]\S+ 's? \d|for the <[WL]\S+ , including"
    r"|<(?:WINNER|LOSER)[-A-Z]*> \( [\d -]+ (?:FG|FT|3Pt)"  # A player's line after a team's name.
)


def words_to_avoid(brief: Brief, written: Written) -> set[str]:
    """Verdicts on a team, and the favourite words that beam search would keep coming back to."""
    if brief.players:
        return {word for _, tokens in written[-2:] for word in tokens if _VERB.fullmatch(word)}
    # The generator has too few verbs for a team's figures to spare any.
    about_teams = {word for earlier, tokens in written if not earlier.players for word in tokens}
    # Nearly every human opening gives the records, in brackets.
    no_record = brief.opens_report and all(cell.field != "RECORD" for cell in brief.cells)
    return {*_VERDICTS, *(_ONCE_ONLY & about_teams), *["("] * no_record}


def without_unknowns(text: str, game: Game) -> str:
    """Takes out the venue and the day, unless the table gives them."""
    if not (game.sides_known and game.home.city):
        text = re.sub(r" in <[WL]\S+CITY>(?= [.,]| on )", "", text)
    if game.date is None:
        text = re.sub(rf"(?: ,)?(?: on)? {DAY}(?= \.| in )", "", text)
    return text


def reads_well(tokens: Sequence[str], brief: Brief) -> bool:
    text = " ".join(tokens)
    if not brief.players and _VERDICTS.intersection(tokens):
        return False
    if (DAY in tokens and brief.game.date is None) or (
        brief.opens_report and not _RESULT.search(text)
    ):
        return False
    if "superior" in tokens and not _is_clearly_better(brief.game):
        return False
    for slot in re.findall(r"<\w+-CITY>(?! <[WL])", text):
        team = brief.slots.get(slot)
        if isinstance(team, Team) and not team.city and takes_article(team):
            return False  # "Herons was led by".
    repeats = text.count("off the bench") > max(1, len(brief.players))
    return not (repeats or _AWKWARD.search(text) or text.count("(") != text.count(")"))


def _is_clearly_better(game: Game) -> bool:
    """Whether one side shot better by enough to say so."""
    field, three = (
        game.home.stats.get(x, 0) - game.visitors.stats.get(x, 0) for x in ("FG_PCT", "FG3_PCT")
    )
    return abs(field) >= (2 if field * three > 0 else 6)
