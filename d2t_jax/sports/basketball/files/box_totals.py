"""A team's figures in a box score in CSV, from its totals row or its players' rows."""

from collections.abc import Sequence

from d2t_jax.sports.basketball.files import box_columns
from d2t_jax.sports.basketball.files.agreement import (
    SUMMED,
    lists_everyone,
    minutes_of,
    percents,
    points_of,
)
from d2t_jax.sports.basketball.files.box_lines import Line, shared_cell
from d2t_jax.sports.basketball.game import QUARTERS

_SHORTEST_GAME = 150  # In a side's minutes. Schools play 160.


def _played(lines: Sequence[Line]) -> list[dict[str, int]]:
    return [stats for line in lines if line.is_player and (stats := line.counts())]


def shortness(lines: Sequence[Line], others: Sequence[Line]) -> str | None:
    """Returns a doubt if a team's score is only the sum of players whose minutes fall short."""
    has_total = any(line.counts().get("PTS") for line in lines if not line.is_player)
    has_score = any(not box_columns.is_missing(line.cells.get("Score", "")) for line in lines)
    minutes = minutes_of(_played(lines))
    if has_total or has_score or not minutes:
        return None
    if minutes >= _SHORTEST_GAME and minutes + 10 >= (minutes_of(_played(others)) or 0):
        return None
    return (
        f"{lines[0].cells['Team']} has only {minutes} minutes. "
        "If players are left out, add a totals row, or the score will be short."
    )


def team_stats(lines: Sequence[Line], others: Sequence[Line]) -> dict[str, int]:
    """Returns a team's figures, from its totals row or else from its players.

    The totals row comes first, since it may hold rebounds that belong to no player.
    """
    played, rivals = _played(lines), _played(others)
    if not played:
        lines[0].refuse("PTS", f"nobody played for {lines[0].cells['Team']}. Give its players")
    sums = {x: sum(row[x] for row in played) for x in played[0] if all(x in row for row in played)}
    minutes, given = minutes_of(played), dict[str, int]()
    is_full = lists_everyone(minutes, minutes_of(rivals))
    totals = [(x, "PTS", x.counts()) for x in lines if not x.is_player]
    if (score := shared_cell(lines, "Score", lambda x: box_columns.whole("Score", x))) is not None:
        totals.append((lines[0], "Score", {"PTS": score}))
    for line, column, own in totals:
        points = own.get("PTS", sums["PTS"])
        # More points than the players have are those of others, if something shows that.
        is_vouched = points in (points_of(own), sum(own.get(x, 0) for x in QUARTERS))
        lacks_some = not is_full and (is_vouched or (is_full is False and points > sums["PTS"] + 2))
        if not own.get("PTS") and not line.is_total:
            sums |= {x: sums[x] + count for x, count in own.items() if x in sums}
        elif points < sums["PTS"] or (points > sums["PTS"] and not lacks_some):
            line.refuse(
                column, f"{points}, but the players have {sums['PTS']}. Add or correct a player"
            )
        else:
            given |= own
    sums = sums | given if given.get("PTS", sums["PTS"]) == sums["PTS"] else given
    stats = {name: sums[column] for name, column in SUMMED.items() if column in sums}
    return stats | {x: sums[x] for x in QUARTERS if x in sums} | percents(sums) | _record(lines)


def _record(lines: Sequence[Line]) -> dict[str, int]:
    def both(value: str) -> tuple[int, int]:
        if not (found := box_columns.pair(value.strip("()"))):
            raise ValueError("should be wins and losses, such as 27-14")
        return found

    wins, losses = shared_cell(lines, "Record", both) or (
        shared_cell(lines, "WINS", lambda value: box_columns.whole("WINS", value)),
        shared_cell(lines, "LOSSES", lambda value: box_columns.whole("LOSSES", value)),
    )
    return {} if wins is None or losses is None else {"WINS": wins, "LOSSES": losses}
