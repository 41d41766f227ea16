"""Small edits that fit a generated sentence to its place, or add what is too rare to be learned."""

import re

from d2t_jax.sports.basketball.brief import Brief
from d2t_jax.sports.basketball.cells import doubles, went_to_overtime
from d2t_jax.sports.basketball.style import Written
from d2t_jax.sports.basketball.support import told

_TEAM = r"(?:The )?(?:<[WL]\S+ )+"
_NO_CITY = ("Golden State",)


def polished(tokens: list[str], brief: Brief, written: Written, *, continues: bool) -> list[str]:
    """`continues` says that the last of `written` is in the same paragraph."""
    text, game = " ".join(tokens), brief.game
    # These lean on a sentence before them, which the generator has not seen.
    text = re.sub(r"^(?:In fact|However|Meanwhile|Also) , (\S)", lambda x: x[1].upper(), text)
    text = re.sub(r"^((?:The )?(?:<\S+ )+(?:was |were )?)also ", r"\1", text)
    text = re.sub(r"^([^.]*) as well( \.| ,| with)", r"\1\2", text)
    if any("able" in earlier for _, earlier in written):
        text = re.sub(
            r"were able to out - (?:(score)|(rebound))",
            lambda x: f"out - {'scored' if x[1] else 'rebounded'}",
            text,
        )
    if game.home.city in _NO_CITY:
        text = re.sub(r" in <[WL]\S+CITY>(?= [.,])", "", text)
    if continues:
        text = _with_pronoun(text, brief, *written[-1])
    if brief.opens_report and went_to_overtime(game) and not re.search("overtime|OT", text):
        score = f" {game.winner.stats['PTS']} - {game.loser.stats['PTS']} "
        text = re.sub(rf"{score}(?:, )?(?=on |in |at |\.)", f"{score}in overtime ", text, count=1)
    for player in (x for x in brief.players if doubles(x) > 2 and "triple" not in text):
        own = (cell for cell in told(tokens, brief) if cell.owner == player.label)
        if sum(x.field in ("PTS", "REB", "AST", "STL", "BLK") and x.values[0] > 9 for x in own) > 2:
            who = "him" if len(brief.players) == 1 else brief.slot(player)
            text += f" That gave {who} a triple - double ."
    return text.split()


def _with_pronoun(text: str, brief: Brief, last: Brief, last_tokens: list[str]) -> str:
    """For a team that the sentence before has too."""
    sentence = " ".join(last_tokens).removesuffix(" .").rpartition(" . ")[2]
    own, before = re.match(_TEAM + "(?!['(,])", text), re.match(_TEAM, sentence)
    if (
        own
        and before
        and not (last.players or brief.players)
        and " while " not in sentence
        and " has " not in text
    ):
        same = ("<W" in own[0]) == ("<W" in before[0])
        return "They " + text[own.end() :] if same else text
    return text
