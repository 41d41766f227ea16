"""Refuses a basketball game whose figures contradict each other, whichever file it came from.

The tolerances are the least that let every game of the RotoWire corpus through.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NoReturn

from d2t_jax.data.games.doubts import doubted
from d2t_jax.data.games.game import Game, Player, Team
from d2t_jax.errors import InputError
from d2t_jax.sports.basketball.game import HALVES, QUARTERS, BasketballGame

SHOTS = {"FGM": "FGA", "FG3M": "FG3A", "FTM": "FTA"}
SUMMED = {"PTS": "PTS", "REB": "REB", "AST": "AST", "TOV": "TO"}  # A team's, from its players'.
_NOUNS = {"REB": "rebounds", "AST": "assists", "TOV": "turnovers"}
_PERCENTAGES = {"FG_PCT": "field goals", "FG3_PCT": "threes"}
_MOST_OF_NO_PLAYER = {"REB": 25, "AST": 1, "TOV": 10}
_ROUNDED_MINUTES = 4  # By how much a side's minutes may differ from the game's, once rounded.
_FULL_MINUTES = (200, 240)
G_LEAGUE_FREE_THROW = 3  # There, a trip to the line is one shot that is worth up to three points.


def points_of(stats: Mapping[str, int]) -> int | None:
    """Returns the points that a line's made shots come to, if it has all three kinds."""
    if not SHOTS.keys() <= stats.keys():
        return None
    return 2 * stats["FGM"] + stats["FG3M"] + stats["FTM"]


def percents(stats: Mapping[str, int]) -> dict[str, int]:
    """Returns the percentage of each kind of shot that was attempted, with halves rounded up."""
    return {
        f"{made[:-1]}_PCT": (200 * stats[made] + stats[tried]) // (2 * stats[tried])
        for made, tried in SHOTS.items()
        if made in stats and stats.get(tried)
    }


def faults_of_line(stats: Mapping[str, int], free_throw: int = 1) -> Iterator[tuple[str, str]]:
    """Yields the column and the words for each contradiction within one row.

    `free_throw` is the most that one can be worth.
    """
    for made, tried in SHOTS.items():
        if stats.get(made, 0) > stats.get(tried, 999):
            yield made, f"{stats[made]} made of {stats[tried]} attempted is impossible"
    for part, whole, noun in (("FG3M", "FGM", "field goals"), ("FG3A", "FGA", "attempts")):
        if stats.get(part, 0) > stats.get(whole, 999):
            yield part, f"{stats[part]} threes in only {stats[whole]} {noun} is impossible"
    if "PTS" in stats and "FGM" in stats:
        least = 2 * stats["FGM"] + stats.get("FG3M", 0) + stats.get("FTM", 0)
        most = 2 * stats["FGM"] + stats.get("FG3M", stats["FGM"])
        most += free_throw * stats.get("FTM", 999)
        if not least <= stats["PTS"] <= most:
            bound = f"at least {least}" if stats["PTS"] < least else f"at most {most}"
            shots = least if least == most else bound
            yield "PTS", f"{stats['PTS']} points, but the made shots come to {shots}"
    parts = [stats[column] for column in ("OREB", "DREB") if column in stats]
    if "REB" in stats and (
        sum(parts) > stats["REB"] or (len(parts) == 2 and sum(parts) < stats["REB"])
    ):
        yield "REB", f"{stats['REB']} rebounds, but the two kinds come to {sum(parts)}"


def minutes_of(players: Sequence[Mapping[str, int]]) -> int | None:
    """Returns a side's minutes, if every line has them."""
    return sum(x["MIN"] for x in players) if all("MIN" in x for x in players) else None


def lists_everyone(own: int | None, other: int | None) -> bool | None:
    """Returns whether a side's minutes fill the game, given the other's. None means unknown."""
    if own is None:
        return None
    if other is not None and own < other - _ROUNDED_MINUTES:
        return False
    lengths = (full + 25 * overtimes for full in _FULL_MINUTES for overtimes in range(8))
    return any(abs(own - length) <= _ROUNDED_MINUTES for length in lengths)


def agreed(game: BasketballGame, where: str, free_throw: int = 1) -> BasketballGame:
    """Returns the game, with a doubt if players are left out. It refuses a contradiction."""

    def refuse(problem: str) -> NoReturn:
        raise InputError(f"{where}: {problem}. Correct the one that is wrong.")

    for player in game.players:
        for _, problem in faults_of_line(player.stats, free_throw):
            refuse(f"{player.name}: {problem}")
    if game.is_drawn:
        refuse(f"both teams have {game.home.stats['PTS']} points, and a tied final is impossible")
    for team in (game.home, game.visitors):
        for problem in (*_faults_of_team(game, team), *_faults_of_periods(game, team)):
            refuse(problem)
    for team in (game.home, game.visitors):
        if (scored := _sum(_played(game, team), "PTS")) != team.stats["PTS"]:
            doubt = (
                f"the players listed for {team.full_name} have {scored} of its "
                f"{team.stats['PTS']} points. Only they are told of, and no total of theirs is."
            )
            game = doubted(game, doubt, where)
    return game


def _played(game: Game, team: Team) -> list[Player]:
    return [player for player in game.players if player.home == team.home and player.played]


def _sum(players: Sequence[Player], column: str) -> int:
    return sum(player.stats.get(column, 0) for player in players)


def _faults_of_team(game: Game, team: Team) -> Iterator[str]:
    players, stats, name = _played(game, team), team.stats, team.full_name
    for at, player in enumerate(players):
        if player.stats["PTS"] and any(
            (x.name, x.stats) == (player.name, player.stats) for x in players[:at]
        ):
            yield f"{player.name} has the same row twice"
    scored, sides = _sum(players, "PTS"), (players, _played(game, game.opponent(team)))
    is_full = lists_everyone(*(minutes_of([x.stats for x in side]) for side in sides))
    # The periods can vouch for a score of which the players lack a point.
    is_slip = scored + 1 == stats["PTS"] == sum(_periods(team))
    if scored > stats["PTS"] or (scored < stats["PTS"] and is_full and not is_slip):
        yield f"{name} has {stats['PTS']} points, but its players have {scored}"
    for column, noun in _NOUNS.items():
        total = _sum(players, SUMMED[column])
        gap = stats.get(column, total) - total
        is_known = (
            scored == stats["PTS"] and is_full and all(SUMMED[column] in x.stats for x in players)
        )
        if gap < -1 or (is_known and gap > _MOST_OF_NO_PLAYER[column]):
            yield f"{name} has {stats[column]} {noun}, but its players have {total}"
    shots = {
        x: _sum(players, x) for x in (*SHOTS, *SHOTS.values()) if all(x in y.stats for y in players)
    }
    for column, percent in percents(shots).items() if scored == stats["PTS"] and is_full else ():
        if column in _PERCENTAGES and abs(stats.get(column, percent) - percent) > 2:
            kind = _PERCENTAGES[column]
            yield f"{name} shot {stats[column]} percent on {kind}, but its players shot {percent}"


def _periods(team: Team) -> list[int]:
    return [team.stats[column] for column in (*QUARTERS, *HALVES) if column in team.stats]


def _faults_of_periods(game: Game, team: Team) -> Iterator[str]:
    """Points that no period holds are overtime's, which needs a tie before it."""
    own, other = _periods(team), _periods(game.opponent(team))
    count = len(HALVES if HALVES[0] in team.stats else QUARTERS)
    is_untied = len(own) == len(other) == count and sum(own) != sum(other)
    if sum(own) > team.stats["PTS"] or (is_untied and sum(own) < team.stats["PTS"]):
        yield f"{team.full_name} has {team.stats['PTS']} points, but its periods come to {sum(own)}"
