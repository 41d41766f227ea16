"""The line score and box score of a basketball game."""

from collections.abc import Iterator

from d2t_jax.corpora.game import Game
from d2t_jax.sports.basketball.checking.figures import lineup
from d2t_jax.sports.sheet import Row, Sheet, sheet

_PERCENTAGES = {"FG_PCT": "FG%", "FG3_PCT": "3P%", "FT_PCT": "FT%"}
_TEAM = {
    "side": "",
    **{f"PTS_QTR{quarter}": f"Q{quarter}" for quarter in range(1, 5)},
    **{"PTS": "PTS", **_PERCENTAGES, "REB": "REB", "AST": "AST", "TOV": "TO"},
    **{"WINS": "W", "LOSSES": "L"},
}
_PLAYER = {
    "position": "",
    **{x: x for x in ("MIN", "PTS", "REB", "AST", "STL", "BLK", "TO", "PF", "FGM", "FGA")},
    **{"FG3M": "3PM", "FG3A": "3PA", "FTM": "FTM", "FTA": "FTA", **_PERCENTAGES},
    **{"OREB": "OR", "DREB": "DR"},
}


def sheets(game: Game) -> Iterator[Sheet]:
    teams = (game.visitors, game.home)
    sides = zip(teams, ("away", "home") if game.sides_known else ("", ""), strict=True)
    yield sheet("Teams", _TEAM, [Row(x.label, x.name, {"side": y, **x.stats}) for x, y in sides])
    for team in teams:
        reserve = "bench" if lineup(game, team, "starters") else ""
        rows = [
            Row(
                x.label,
                x.name,
                {"position": x.position or (reserve if x.played else "out"), **x.stats},
            )
            for x in game.players
            if x.home == team.home
        ]
        yield sheet(team.full_name, _PLAYER, rows, "team")
