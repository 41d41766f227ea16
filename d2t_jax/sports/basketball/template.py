"""The baseline Templ (Wiseman et al., 2017), without its invented closing sentence."""

from collections.abc import Iterator

from d2t_jax.data.games.game import Game, Player, Team
from d2t_jax.data.games.gold import ParagraphPlan
from d2t_jax.facts.grammar import counted
from d2t_jax.writing.games.slots import takes_article

_SCORERS = 6
_SHOTS = {"FG": ("FGM", "FGA"), "3PT": ("FG3M", "FG3A"), "FT": ("FTM", "FTA")}


def template(game: Game) -> Iterator[tuple[ParagraphPlan, str]]:
    won, lost = game.winner, game.loser
    score = f"{won.stats['PTS']} - {lost.stats['PTS']}"
    yield (won.label, lost.label), f"{_team(won, 'The')} defeated {_team(lost, 'the')} {score} ."
    scorers = sorted((p for p in game.players if p.played), key=lambda p: -p.stats["PTS"])
    for player in scorers[:_SCORERS]:
        yield (player.label,), _line(player)


def _team(team: Team, article: str) -> str:
    known = {"WINS", "LOSSES"} <= team.stats.keys()
    record = " ( {WINS} - {LOSSES} )".format_map(team.stats) if known else ""
    name = f"{article} {team.full_name}" if takes_article(team) else team.full_name
    return name + record


def _line(player: Player) -> str:
    stats = player.stats
    shots = " , ".join(
        f"{stats[made]} - {stats[tried]} {kind}"
        for kind, (made, tried) in _SHOTS.items()
        if made in stats and tried in stats
    )
    rebounds = f" to go with {counted(stats['REB'], 'rebound')}" if "REB" in stats else ""
    points = counted(stats["PTS"], "point") + (f" ( {shots} )" if shots else "")
    return f"{player.name} scored {points}{rebounds} ."
