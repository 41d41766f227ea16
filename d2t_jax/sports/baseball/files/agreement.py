"""Refuses a baseball game whose figures contradict each other, whichever file it came from."""

from collections.abc import Iterator

from d2t_jax.data.games.doubts import doubted
from d2t_jax.data.games.game import Team
from d2t_jax.errors import InputError
from d2t_jax.sports.baseball.files.events import BETWEEN_PITCHES, KNOWN_EVENTS, OUTS_MADE
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer, Half

_LINEUP = 9
# In a player's row, the first figures together cannot exceed the last.
_PARTS = (
    (("h",), "hits", "ab", "at-bats"),
    (("d", "t", "hr"), "extra-base hits", "h", "hits"),
    (("hr",), "homers", "r", "runs"),
    (("hr",), "homers", "rbi", "RBIs"),
    (("p_er",), "earned runs", "p_r", "runs allowed"),
    (("p_hr",), "homers allowed", "p_h", "hits allowed"),
    (("p_s",), "strikes", "p_np", "pitches"),
)


def agreed(game: Ballgame, where: str) -> Ballgame:
    """Returns the game, with a doubt for what is left out or unknown. It refuses contradictions."""
    teams = (game.home, game.visitors)
    faults = (
        *(fault for team in teams for fault in _faults_of_team(game, team)),
        *(fault for player in game.players for fault in _faults_of_player(game, player)),
        *(fault for half in game.halves for fault in _faults_of_half(half)),
    )
    if faults:
        raise InputError(f"{where}: {faults[0]}. Correct the one that is wrong.")
    for team in teams:
        if (scored := _sum(game, team.home, "r")) != team.stats[game.SCORE]:
            doubt = (
                f"the players listed for {team.full_name} have {scored} of its "
                f"{team.stats[game.SCORE]} runs. Only they are told of."
            )
            game = doubted(game, doubt, where)
    events = (play.event for half in game.halves for play in half.plays)
    if unknown := dict.fromkeys(x for x in events if x not in KNOWN_EVENTS):
        doubt = (
            f"unknown event: {', '.join(map(repr, unknown))}. Its runs count, but it is "
            "neither told nor checked. docs/reference/games.md has the names."
        )
        game = doubted(game, doubt, where)
    if game.halves and not game.has_every_run:
        game = doubted(game, "the plays do not add up to the final score.")
    return game


def _sum(game: Ballgame, home: bool, column: str) -> int:
    return sum(player.stats.get(column, 0) for player in game.players if player.home == home)


def _faults_of_player(game: Ballgame, player: Ballplayer) -> Iterator[str]:
    stats = player.stats
    for parts, noun, whole, other in _PARTS:
        if (total := sum(stats.get(part, 0) for part in parts)) > stats.get(whole, total):
            yield f"{player.name} has {total} {noun}, but {stats[whole]} {other}"
    for column, decision in (("p_win", "win"), ("p_save", "save"), ("p_loss", "loss")):
        is_deserved = game.won(game.opponent(player) if column == "p_loss" else player)
        if stats.get(column) and not is_deserved:
            score = "-".join(
                str(x.stats[game.SCORE]) for x in (game.team(player), game.opponent(player))
            )
            yield f"{player.name} has the {decision}, but that side's score is {score}"


def _faults_of_half(half: Half) -> Iterator[str]:
    stated = [play.outs or 0 for play in half.plays]
    made = sum(OUTS_MADE.get(play.event, 0) for play in half.plays)
    # A fourth strikeout can follow one on which the batter reached, and `o` then shows that.
    made += 0 if any(stated) else max(0, sum(play.event == "Strikeout" for play in half.plays) - 1)
    if (outs := max(*stated, made)) > 3:
        yield f"half-inning {half.label} has {outs} outs, but there can be only 3"
    later = half.plays[stated.index(3) + 1 :] if 3 in stated else ()
    if batted := [play.event for play in later if play.event not in BETWEEN_PITCHES]:
        yield f"half-inning {half.label} has 3 outs, but goes on with {batted[0]}"


def _faults_of_team(game: Ballgame, team: Team) -> Iterator[str]:
    """A sum may fall short where players or plays are left out, but never exceed the team's."""
    runs, hits, name = team.stats[game.SCORE], team.stats.get("team_hits"), team.full_name
    innings = team.periods
    batters = sum(player.batted for player in game.players if player.home == team.home)
    plays = [play.score[not team.home] for half in game.halves for play in half.plays]
    sums = {
        "its batters have": _sum(game, team.home, "r"),
        "the other side's pitchers allowed": _sum(game, not team.home, "p_r"),
        "its plays come to": plays[-1] if plays else 0,
        "its innings come to": sum(innings),
    }
    is_short = batters >= _LINEUP and runs not in sums.values()
    for words, total in sums.items():
        if total > runs or is_short or (innings and "innings" in words and total < runs):
            yield f"{name} has {runs} runs, but {words} {total}"
    if (batted_in := _sum(game, team.home, "rbi")) > runs:
        yield f"{name} has {runs} runs, but its batters have {batted_in} RBIs"
    counts = (_sum(game, team.home, "h"), _sum(game, not team.home, "p_h"))
    if hits is not None and (
        max(counts) > hits or (batters >= _LINEUP and counts[0] == counts[1] != hits)
    ):
        yield f"{name} has {hits} hits, but the players' rows come to {max(counts)}"
