"""Finds the streaks and season highs that the games of one file prove.

A file may lack any game, so dates alone prove nothing. A team's record after a game is what places
that game in its season.
"""

import dataclasses
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from d2t_jax.data.games.game import Game, History, Team

_LEAST_EARLIER = 5  # Before so many games, a season high means little.
_DAYS_A_GAME, _LONGEST_BREAK = 4, 30  # Games that are further apart may be of different seasons.


class _Played(NamedTuple):
    game: Game
    team: Team

    @property
    def record(self) -> tuple[int, int]:
        return self.team.stats["WINS"], self.team.stats["LOSSES"]

    def precedes(self, later: "_Played") -> bool:
        """Returns whether this is an earlier game of the same season."""
        games = sum(later.record) - sum(self.record)
        first, second = self.game, later.game
        if games <= 0 or first.setting.league != second.setting.league:
            return False
        if first.date and second.date:
            return 0 <= (second.date - first.date).days <= _DAYS_A_GAME * games + _LONGEST_BREAK
        return first.setting.season == second.setting.season != ""


def with_history(games: Sequence[Game]) -> list[Game]:
    """Returns the games, each with what the others prove of it."""
    seasons = defaultdict[str, list[_Played]](list)
    for game in games:
        for team in (x for x in game.teams if {"WINS", "LOSSES"} <= x.stats.keys()):
            seasons[team.full_name].append(_Played(game, team))
    for name, played in seasons.items():  # A file may hold a game twice.
        seasons[name] = list(
            {
                (x.record, x.game.date, x.game.won(x.team), x.game.setting.season): x
                for x in played
            }.values()
        )
    found = []
    for game in games:
        streaks, highs = [], list[tuple[str, int]]()
        for team in (x for x in game.teams if {"WINS", "LOSSES"} <= x.stats.keys()):
            now = _Played(game, team)
            earlier = [x for x in seasons[team.full_name] if x.precedes(now)]
            if streak := _streak(now, earlier):
                streaks.append((team.label, streak))
            highs += _earlier_highs(now, earlier)
        history = History(tuple(streaks), tuple(highs))
        found.append(dataclasses.replace(game, history=history) if streaks or highs else game)
    return found


def _streak(now: _Played, earlier: Sequence[_Played]) -> int | None:
    """Returns a streak's length, if the file has each of its games and whatever came before it."""
    has_won, (wins, losses) = now.game.won(now.team), now.record
    length = 1
    while wins + losses > 1:
        wins, losses = wins - has_won, losses - (not has_won)
        before = [x for x in earlier if sum(x.record) == wins + losses]
        if len(before) != 1 or before[0].record != (wins, losses):
            return None
        if before[0].game.won(before[0].team) != has_won:
            break
        length += 1
    return length if length > 1 or earlier else None


def _earlier_highs(now: _Played, earlier: Sequence[_Played]) -> Iterator[tuple[str, int]]:
    """Yields each player's high so far, if the file has all of the team's earlier games."""
    count, score = sum(now.record) - 1, now.game.SCORE
    if count < _LEAST_EARLIER or sorted(sum(x.record) for x in earlier) != [*range(1, count + 1)]:
        return
    highs, first = dict[str, int](), dict[str, int]()
    for played in earlier:
        roster = [x for x in played.game.players if x.home == played.team.home]
        if sum(x.stats.get(score, 0) for x in roster) != played.team.stats[score]:
            return  # Players are left out.
        for player in roster:
            highs[player.name] = max(highs.get(player.name, 0), player.stats.get(score, 0))
            first[player.name] = min(first.get(player.name, count), sum(played.record))
    # One who was not there at the start may have scored more for another team.
    own = (x for x in now.game.roster(now.team) if first.get(x.name) == 1 and x.label == x.name)
    yield from ((player.label, highs[player.name]) for player in own)
