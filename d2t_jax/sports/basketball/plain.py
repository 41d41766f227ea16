"""A plain, true sentence, for when the generator offers nothing sound."""

from d2t_jax.corpora.game import Player
from d2t_jax.sports.basketball.brief import DAY, Brief
from d2t_jax.sports.counting import listed

_MOST_FACTS = 3
# How each field reads after "had". Only fields whose wording `facts` can trace are listed.
_PHRASES = {
    "PTS": "{} points",
    "REB": "{} rebounds",
    "AST": "{} assists",
    "STL": "{} steals",
    "BLK": "{} blocks",
    "TO": "{} turnovers",
    "TEAM-REB": "{} rebounds",
    "TEAM-AST": "{} assists",
    "TEAM-TO": "{} turnovers",
    "BENCH": "{} points from the bench",
    "HALF1": "{} points in the first half",
    "HALF2": "{} points in the second half",
}


def plain_sentence(brief: Brief) -> list[str]:
    """An opening's result; or one entity's first few untold counts, if it has any."""
    if brief.opens_report:
        score = f"{brief.game.winner.stats['PTS']} - {brief.game.loser.stats['PTS']}"
        score += f" on {DAY}" * bool(brief.game.date)
        return f"The <WINNER-CITY> <WINNER> defeated the <LOSER-CITY> <LOSER> {score} .".split()
    (entity,) = brief.entities
    subject = f"{'' if isinstance(entity, Player) else 'The '}{brief.slot(entity)}"
    if isinstance(entity, Player) and not entity.played:
        return f"{subject} did not play .".split()
    known = [cell for cell in brief.cells if cell.field in _PHRASES]
    # In one list, "in the first half" or "from the bench" would seem to cover the rebounds too.
    alike = [cell for cell in known if _part(cell.field) == _part(known[0].field)]
    facts = [_PHRASES[cell.field].format(*cell.values) for cell in alike[:_MOST_FACTS]]
    return f"{subject} had {listed(facts)} .".split() if facts else []


def _part(field: str) -> str:
    return next((part for part in ("HALF", "BENCH") if part in field), "")
