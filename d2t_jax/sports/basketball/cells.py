"""The facts that a paragraph may state: cells of the box score, and what follows from them."""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from d2t_jax.corpora.game import GAMES_KEPT, Game, Player, Team
from d2t_jax.sports.basketball.verbalise import scoring_rank


class Cell(NamedTuple):
    """One fact. `owner` is an entity's label, or empty for a fact about several."""

    owner: str
    field: str
    values: tuple[int, ...]
    unit: str  # What a text counts it in.
    versus: str = ""  # "+", "-" or "=": how a team's figure compares with the opponent's.

    def words(self) -> list[str]:
        return [f"<{self.field}{self.versus}>", *map(str, self.values)]


_SHOTS = {"FG": ("FGM", "FGA"), "FG3": ("FG3M", "FG3A"), "FT": ("FTM", "FTA")}
_SHOT_UNITS = {"FG": "shots", "FG3": "threes", "FT": "free throws"}
_COUNTS = {
    "PTS": "points",
    "REB": "rebounds",
    "AST": "assists",
    "STL": "steals",
    "BLK": "blocks",
    "OREB": "offensive",
    "TO": "turnovers",
    "MIN": "minutes",
}
_QUARTERS = tuple(f"PTS_QTR{n}" for n in range(1, 5))
# Each of these is a sum of columns in the team's line.
_TEAM_SUMS = {
    "SCORE": (("PTS",), "points"),
    "FG-PCT": (("FG_PCT",), "percent"),
    "FG3-PCT": (("FG3_PCT",), "percent"),
    "FT-PCT": (("FT_PCT",), "percent"),
    "TEAM-REB": (("REB",), "rebounds"),
    "TEAM-AST": (("AST",), "assists"),
    "TEAM-TO": (("TOV",), "turnovers"),
    **{f"Q{n}": ((column,), "points") for n, column in enumerate(_QUARTERS, 1)},
    "HALF1": (_QUARTERS[:2], "points"),
    "HALF2": (_QUARTERS[2:], "points"),
}


def player_cells(player: Player) -> Iterator[Cell]:
    """A player's line. Apart from points, a count of nothing is not worth telling."""
    for field, unit in _COUNTS.items():
        if player.stats.get(field) or (field == "PTS" and player.played):
            yield Cell(player.label, field, (player.stats[field],), unit)
    for field, (made, tried) in _SHOTS.items():
        if made in player.stats and player.stats.get(tried):
            values = (player.stats[made], player.stats[tried])
            yield Cell(player.label, field, values, _SHOT_UNITS[field])


def doubles(player: Player) -> int:
    """In how many of the five counting categories the player reached ten."""
    return sum(player.stats.get(stat, 0) >= 10 for stat in ("PTS", "REB", "AST", "STL", "BLK"))


def player_traits(game: Game, player: Player) -> list[str]:
    """Tags for what is true of a player and needs no number."""
    if not player.played:
        return ["<ABSENT>"]
    points = player.stats["PTS"]
    traits = [f"<RANK{min(scoring_rank(game, player), 5)}>"]
    reserves = _reserves(game, game.team(player))
    if player.position:
        traits.append("<STARTER>")
    elif player in reserves:
        traits += ["<RESERVE>", "<TOP-RESERVE>"][: 1 + (points == reserves[0].stats["PTS"])]
    if all(other.stats.get("PTS", 0) <= points for other in game.players):
        traits.append("<GAME-HIGH>")
    if doubles(player) >= 2:
        traits.append("<DOUBLE-DOUBLE>" if doubles(player) == 2 else "<TRIPLE-DOUBLE>")
    return traits


@functools.lru_cache(2 * GAMES_KEPT)
def team_cells(game: Game, team: Team) -> tuple[Cell, ...]:
    """A team's line, and the totals of its players if their points add up to its score."""
    return tuple(_team_cells(game, team))


def _team_cells(game: Game, team: Team) -> Iterator[Cell]:
    if "WINS" in team.stats and "LOSSES" in team.stats:
        yield Cell(team.label, "RECORD", (team.stats["WINS"], team.stats["LOSSES"]), "games")
    for field, (columns, unit) in _TEAM_SUMS.items():
        own, other = (_total(side, columns) for side in (team, game.opponent(team)))
        if own is not None:
            versus = "" if other is None else "+" if own > other else "-" if own < other else "="
            yield Cell(team.label, field, (own,), unit, versus)
    roster = [player for player in game.roster(team) if player.played]
    if sum(player.stats["PTS"] for player in roster) != team.stats["PTS"]:
        return
    for field, columns in _SHOTS.items():
        if all(column in player.stats for column in columns for player in roster):
            values = tuple(sum(player.stats[column] for player in roster) for column in columns)
            yield Cell(team.label, f"TEAM-{field}", values, _SHOT_UNITS[field])
    scorers = [player for player in roster if player.stats["PTS"] >= 10]
    yield Cell(team.label, "IN-DOUBLE-FIGURES", (len(scorers),), "players")
    if reserves := _reserves(game, team):
        starters = sum(bool(player.position) for player in scorers)
        yield Cell(team.label, "STARTERS-IN-DOUBLE-FIGURES", (starters,), "starters")
        yield Cell(team.label, "BENCH", (sum(p.stats["PTS"] for p in reserves),), "points")


def margin_cells(game: Game) -> Iterator[Cell]:
    """By how much the winner led or trailed."""
    for field in ("SCORE", "HALF1", "TEAM-REB"):
        columns, unit = _TEAM_SUMS[field]
        won, lost = (_total(team, columns) for team in (game.winner, game.loser))
        if won is not None and lost is not None and won != lost:
            yield Cell("", f"{field}-MARGIN", (abs(won - lost),), unit, "+" if won > lost else "-")


def combined_cells(players: Sequence[Player]) -> Iterator[Cell]:
    """What several team-mates did between them."""
    if len(players) > 1 and len({player.home for player in players}) == 1:
        for field in ("PTS", "REB", "AST"):
            if all(field in player.stats for player in players):
                total = sum(player.stats[field] for player in players)
                yield Cell("", f"COMBINED-{field}", (total,), _COUNTS[field])


def went_to_overtime(game: Game) -> bool:
    regulation = _total(game.home, _QUARTERS)
    return regulation is not None and regulation == _total(game.visitors, _QUARTERS)


def _total(team: Team, columns: Sequence[str]) -> int | None:
    return sum(team.stats[c] for c in columns) if all(c in team.stats for c in columns) else None


def _reserves(game: Game, team: Team) -> list[Player]:
    """Those who came off the bench, best scorer first; nobody if the starters are not marked."""
    roster = game.roster(team)
    marked = any(player.position for player in roster)
    return [player for player in roster if marked and player.played and not player.position]
