"""Makes a game of what any feed says about its two sides."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from d2t_jax.data.games.fields import own_city, unique_labels
from d2t_jax.data.games.game import Player, Team
from d2t_jax.errors import InputError
from d2t_jax.sports.basketball.files import box_columns
from d2t_jax.sports.basketball.files.agreement import SUMMED, agreed, percents
from d2t_jax.sports.basketball.files.rotowire import MAX_ROWS
from d2t_jax.sports.basketball.game import HALVES, QUARTERS, VOCABULARY, BasketballGame


class FeedRow(NamedTuple):
    """A player. `cells` has the feed's own headers, and is empty for one who did not play."""

    name: str
    position: str | None
    cells: Mapping[str, Any]


class FeedSide(NamedTuple):
    """A team. `periods` has its points in each one, overtimes included.

    `stats` has any further columns of its line, such as its wins and losses.
    """

    city: str
    name: str
    points: int
    rows: Sequence[FeedRow]
    totals: Mapping[str, Any]
    periods: Sequence[int] = ()
    stats: Mapping[str, int] = {}


def game_of(
    home: FeedSide,
    visitors: FeedSide,
    where: str,
    regulation: int = 4,
    free_throw: int = 1,
    **fields: Any,
) -> BasketballGame:
    """Returns the game, whose players are the visitors' rows and then the home team's.

    Args:
        home: The home side, or the one that the feed lists second.
        visitors: The other side.
        where: Opens any message.
        regulation: How many periods come before overtime.
        free_throw: The most that one is worth in the league.
        fields: The game's other fields.
    """
    rows = [(row, side is home) for side in (visitors, home) for row in side.rows]
    if len(rows) > MAX_ROWS:
        raise InputError(f"{where}: has {len(rows)} players. A game has at most {MAX_ROWS}.")
    labels = unique_labels([home.name, visitors.name, *(row.name for row, _ in rows)])
    players = [
        _player(*row, label, free_throw, where) for row, label in zip(rows, labels[2:], strict=True)
    ]
    teams = [
        Team(
            label=label,
            name=side.name,
            city=own_city(side.city, side.name),
            home=side is home,
            stats=_team_stats(side, regulation, free_throw, where),
            periods=tuple(side.periods),
        )
        for side, label in zip((home, visitors), labels, strict=False)
    ]
    for team in teams:
        if not any(player.played for player in players if player.home == team.home):
            raise InputError(f"{where}: has no box score for {team.full_name}. Save it again.")
    if len(home.periods) >= regulation:
        fields["overtimes"] = len(home.periods) - regulation
    game = BasketballGame(home=teams[0], visitors=teams[1], players=tuple(players), **fields)
    return agreed(game, where, free_throw)


def _counts(cells: Mapping[str, Any], free_throw: int, where: str) -> dict[str, int]:
    """Returns a row's figures. A feed's headers are among those that the vocabulary lists."""
    known = {VOCABULARY.column_of(x): str(value) for x, value in cells.items() if value is not None}
    try:
        return box_columns.counts(
            {column: value for column, value in known.items() if column}, free_throw
        )
    except box_columns.BadCellError as error:
        raise InputError(f"{where}: field {error.args[0]}: {error.args[1]}.") from error


def _player(row: FeedRow, home: bool, label: str, free_throw: int, where: str) -> Player:
    stats = _counts(row.cells, free_throw, f"{where}: {row.name}")
    if stats and "PTS" not in stats:
        raise InputError(f"{where}: {row.name}: field PTS: missing. Add the points.")
    return Player(
        label=label, name=row.name, home=home, position=row.position, stats=stats | percents(stats)
    )


def _team_stats(side: FeedSide, regulation: int, free_throw: int, where: str) -> dict[str, int]:
    # A team's two kinds of rebound often leave out those that were no player's.
    cells = {
        x: y for x, y in side.totals.items() if VOCABULARY.column_of(x) not in ("OREB", "DREB")
    }
    totals = _counts(cells, free_throw, f"{where}: {side.name}")
    sums = {"totals row has": totals.get("PTS"), "periods come to": sum(side.periods) or None}
    for words, points in sums.items():
        if points not in (None, side.points):
            raise InputError(
                f"{where}: {side.name} has {side.points} points, but its {words} {points}. "
                "Correct the one that is wrong."
            )
    stats = {name: totals[column] for name, column in SUMMED.items() if column in totals}
    columns = (
        {2: HALVES, 4: QUARTERS}.get(regulation, ()) if len(side.periods) >= regulation else ()
    )
    periods = dict(zip(columns, side.periods, strict=False))
    return stats | {"PTS": side.points} | periods | percents(totals) | dict(side.stats)
