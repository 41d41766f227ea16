"""Decides what the lead of a baseball recap is about: which winners, and which play."""

from collections.abc import Sequence
from typing import NamedTuple

from d2t_jax.facts.fact import Fact
from d2t_jax.sports.baseball import course, innings
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer
from d2t_jax.writing.games.story import Story

GEMS = ("perfect_game", "no_hitter")
FEATS = (*GEMS, "shared_no_hitter", "cycle", "shutout")  # The rarest first.
_FAIR_DAY, _GOOD_DAY, _BIG_DAY = 5, 7, 10  # By `merit`.
_FOR_DECIDING = 1.5  # What the deciding play adds to its batter's merit.
_INNINGS_TO_DOMINATE = {0: 6, 1: 6, 2: 7}  # By the runs allowed.


class News(NamedTuple):
    """The winners who belong in the lead, and the play that does."""

    stars: list[Ballplayer]
    play: Moment | None


def merit(batter: Ballplayer) -> int:
    stats = batter.stats
    return 2 * stats.get("rbi", 0) + stats.get("h", 0) + stats.get("hr", 0)


def is_dominant(pitcher: Ballplayer) -> bool:
    least = _INNINGS_TO_DOMINATE.get(pitcher.stats.get("p_r", -1))
    return least is not None and pitcher.stats.get("p_ip1", 0) >= least


def batting(story: Story, batter: Ballplayer) -> list[Fact]:
    """Returns the one or two untold figures of a batter's that are news, if he has any."""
    homers_or_hits = story.at_least(batter, {"hr": 2}) or story.at_least(batter, {"h": 2})
    return homers_or_hits + story.at_least(batter, {"rbi": 2})


def news_of(story: Story, game: Ballgame) -> News:
    """Returns the rarest of these: a feat, a great play, a fine day, or the deciding play."""
    side = [player for player in game.players if game.won(player) and player.played]
    side.sort(key=lambda player: not course.started(game, player))
    scoring = [x for x in course.scoring(game) if x.half.home == story.winner.home]
    plays = [x for x in scoring if innings.is_tellable(game, x) and not game.is_drawn]
    decisive = next((x for x in plays if x == course.decisive(game)), None)

    play = _great_play(game, plays, decisive)
    if feats := [player for feat in FEATS for player in side if story.own(player, feat)]:
        return News(feats[:1], play)

    aces = [player for player in side if is_dominant(player)][:1]
    batter = _best_batter(side, decisive)
    if batter and (not batting(story, batter) or (aces and merit(batter) < _FAIR_DAY)):
        batter = None
    starters = [player for player in side if player.stats.get("p_ip1", 0) >= 5][:1]
    has_star = bool(aces) or (batter is not None and merit(batter) >= _GOOD_DAY)
    if decisive and not play:
        is_drive = decisive.half.inning > 3 and decisive.event in innings.DRIVES
        has_nobody_else = not (batter or starters)
        if _is_late(game, decisive) or (not has_star and (is_drive or has_nobody_else)):
            play = decisive
    if batter and not play:
        play = _one_swing(game, batter, plays, decisive)

    if play:
        hitters = [player for player in side if player.label == play.play.batter == play.actor]
        return News(hitters if play.ends(game) else hitters + aces, play)
    if batter is None:
        return News(aces or starters, None)
    return News([batter, *aces] if merit(batter) >= _BIG_DAY else [*aces, batter], None)


def _great_play(game: Ballgame, plays: Sequence[Moment], decisive: Moment | None) -> Moment | None:
    """Returns a walk-off, or else the first grand slam."""
    if decisive and decisive.ends(game):
        return decisive
    return next((x for x in plays if x.event == "homer" and x.play.runs == 4), None)


def _is_close(game: Ballgame) -> bool:
    return abs(game.home.stats[game.SCORE] - game.visitors.stats[game.SCORE]) <= 2


def _is_late(game: Ballgame, decisive: Moment) -> bool:
    """Returns whether the deciding play came late enough to be the story."""
    if decisive.event not in innings.DRIVES:
        return decisive.half.inning >= 9
    return decisive.half.inning >= (6 if _is_close(game) else 7)


def _best_batter(side: Sequence[Ballplayer], decisive: Moment | None) -> Ballplayer | None:
    def worth(player: Ballplayer) -> float:
        has_decided = decisive is not None and decisive.actor == player.label
        return merit(player) + (_FOR_DECIDING if has_decided else 0)

    return max(reversed(side), key=worth, default=None)


def _one_swing(
    game: Ballgame, batter: Ballplayer, plays: Sequence[Moment], decisive: Moment | None
) -> Moment | None:
    """Returns a batter's only homer, if his day comes down to it."""
    homers = [x for x in plays if x.event == "homer" and x.actor == batter.label]
    if len(homers) != 1:
        return None
    (homer,) = homers
    has_all_his_rbis = 1 < homer.play.rbi == batter.stats.get("rbi")
    if has_all_his_rbis and (homer == decisive or homer.play.rbi > 2):
        return homer
    has_decided_a_close_game = homer == decisive and _is_close(game)
    return homer if has_decided_a_close_game and merit(batter) < _BIG_DAY else None
