"""The line score, box score and plays of a baseball game."""

from collections.abc import Iterator
from typing import cast

from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.game_facts import GameFacts
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer
from d2t_jax.sports.sheets import Sheet, SheetRow, sheet

_TEAM = {"side": "", "team_runs": "R", "team_hits": "H", "team_errors": "E"}
_BATTING = {
    **{x: x.upper() for x in ("ab", "r", "h", "rbi")},
    **{"d": "2B", "t": "3B"},
    **{x: x.upper() for x in ("hr", "bb", "so", "sb", "e", "avg")},
}
_PITCHING = {
    **{"p_ip1": "IP", "p_ip2": "⅓", "p_out": "Outs"},
    **{f"p_{x}": x.upper() for x in ("h", "r", "er", "bb", "so", "hr", "np", "s", "era")},
    **{"p_w": "W", "p_l": "L", "p_sv": "SV", "p_win": "Win", "p_loss": "Loss", "p_save": "Save"},
}


def sheets(facts: GameFacts) -> Iterator[Sheet]:
    game = cast(Ballgame, facts.game)
    teams = (game.visitors, game.home)
    innings = {f"{half.inning}": f"{half.inning}" for half in game.halves}
    rows = []
    for team in teams:
        runs = {
            f"{x.inning}": Evidence(x.label, "runs", game.runs_in(x))
            for x in game.halves
            if x.home == team.home
        }
        rows.append(
            SheetRow(
                team.label,
                team.name,
                {"side": facts.value("side", team) or "", **runs, **team.stats},
            )
        )
    yield sheet("Line score", {"side": "", **innings, **_TEAM}, rows)
    for team in teams:
        played = [x for x in game.players if x.home == team.home and x.played]
        batted = [x for x in played if not x.pitched or any(x.stats.get(c) for c in _BATTING)]
        yield sheet(f"{team.name}: batting", _BATTING, list(map(_row, batted)), "team")
        yield sheet(
            f"{team.name}: pitching", _PITCHING, [_row(x) for x in played if x.pitched], "team"
        )
    columns = {
        "batter": "Batter",
        "event": "Play",
        "pitcher": "Pitcher",
        "outs": "Outs",
        "score": "Score",
    }
    rows = []
    for half in game.halves:
        for number, play in enumerate(half.plays, 1):
            score = f"{play.score[1]}-{play.score[0]}" if play.runs else ""
            shown = (play.batter or "", play.event, play.pitcher or "", play.outs, score)
            linked = (Evidence(half.label, f"play {number}", "" if x is None else x) for x in shown)
            rows.append(SheetRow(half.label, half.label, dict(zip(columns, linked, strict=True))))
    yield sheet("Plays", columns, rows)


def _row(player: Ballplayer) -> SheetRow:
    return SheetRow(player.label, player.name, {**player.stats, **player.rates})
