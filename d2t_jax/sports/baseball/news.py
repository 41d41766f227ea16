"""Decides what the lead of a baseball recap is about: one or two plays or players."""

from collections.abc import Sequence

from d2t_jax.facts.game_facts import GameFacts
from d2t_jax.sports.baseball import causes, course
from d2t_jax.sports.baseball.causes import Cause
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer
from d2t_jax.sports.baseball.innings import LEAST_BID

Deed = Cause | Ballplayer  # A play, or a player's whole day.

GEMS = ("perfect_game", "no_hitter")
FEATS = (*GEMS, "shared_no_hitter", "cycle", "shutout")  # The rarest first.
_LONG_BID = 7  # From this inning on, a no-hit bid outweighs the deciding play.
_ROUT = 5  # A margin from which a big day outweighs the go-ahead run.
_MANY_STRIKEOUTS = 10
_FOR_DECIDING = 2.5  # What the deciding play adds to its batter's merit.
_INNINGS_TO_DOMINATE = {0: 6, 1: 6, 2: 7}  # By the runs allowed.
_INNINGS_TO_DO_WELL = {0: 5, 1: 5, 2: 6, 3: 7}


def merit(batter: Ballplayer) -> int:
    stats = batter.stats
    return 2 * stats.get("rbi", 0) + stats.get("h", 0) + stats.get("hr", 0)


def has_big_day(batter: Ballplayer) -> bool:
    stats = batter.stats
    return stats.get("hr", 0) >= 2 or stats.get("rbi", 0) >= 4 or stats.get("h", 0) >= 4


def news_of(facts: GameFacts, game: Ballgame) -> list[Deed]:
    """Returns the deeds of the lead, the greatest first. Two may be one player's."""
    if game.is_drawn:
        last = list(course.scoring(game))[-1:] if game.has_every_run else []
        return [x for moment in last for x in causes.of_play(game, moment)[-1:] if x.actor]
    side = [player for player in game.players if game.won(player) and player.played]
    side.sort(key=lambda player: not course.started(game, player))
    moment = course.decisive(game) if game.has_every_run else None
    decisive = causes.of_lead(game, moment) if moment else None
    ranked = _ranked(facts, game, side, decisive)
    deeds = [deed for at, deed in enumerate(ranked) if deed and deed not in ranked[:at]]
    if not deeds:
        return [x for x in (decisive, max(side, key=merit, default=None)) if x][:1]
    first, *others = deeds
    if isinstance(first, Ballplayer):
        own_plays = [x for x in others if isinstance(x, Cause) and x.actor == first.label]
        others = [x for x in others if first.pitched or x not in own_plays]
    return [first, *others[:1]]


def _ranked(
    facts: GameFacts, game: Ballgame, side: Sequence[Ballplayer], decisive: Cause | None
) -> list[Deed | None]:
    """Returns the winner's deeds that could stand in a lead, with None for those it lacks."""
    feat = next((x for name in FEATS for x in side if facts.value(name, x)), None)
    bid = next((x for x in side if (facts.value("no_hit_bid", x) or 0) >= _LONG_BID), None)
    ace = _winning_pitcher(game, side, _INNINGS_TO_DOMINATE)
    bidders = (x for x in side if (facts.value("no_hit_bid", x) or 0) >= LEAST_BID)
    ace = next((x for x in bidders if x.stats.get("p_h") and "p_win" in x.stats), ace)
    starter = _winning_pitcher(game, side, _INNINGS_TO_DO_WELL)
    batter = _best_batter(side, decisive if _margin(game) <= 3 else None)
    hitting = _deed_of(game, batter) if batter else None
    slugging = hitting if batter and has_big_day(batter) else None
    own = (x for half in game.halves for x in causes.of_half(game, half))
    slams = (x for x in own if x.kind == "homer" and x.runs == 4)
    slam: Deed | None = next((x for x in slams if x.moment.half.home == game.winner.home), None)
    if isinstance(slam, Cause) and batter and slugging == batter and slam.actor == batter.label:
        slugging, slam = slam, batter  # The slam is told first, and then the rest of his day.

    if decisive and decisive.moment.ends(game):
        return [decisive, feat, bid, slugging, slam]
    if decisive and _is_the_story(game, decisive):
        is_a_rout = _margin(game) >= _ROUT and decisive.moment.half.inning < 7
        if is_a_rout and batter and batter.label != decisive.actor:
            return [feat, bid, slugging, slam, decisive, ace]
        overpowering = ace if ace and ace.stats.get("p_so", 0) >= _MANY_STRIKEOUTS else None
        return [feat, bid, decisive, overpowering, slugging, slam, ace]
    is_a_lone_run = isinstance(hitting, Cause) and hitting.runs == 1
    if decisive and (hitting is None or (is_a_lone_run and _margin(game) <= 2)):
        hitting = _telling_drive(game, decisive) or hitting
    if decisive and not slugging and isinstance(hitting, Cause) and _only_pads(game, hitting):
        hitting = _hit_that_won(game, decisive, hitting) or hitting
    return [feat, bid, slugging, slam, ace, hitting, starter]


def _margin(game: Ballgame) -> int:
    return abs(game.home.stats[game.SCORE] - game.visitors.stats[game.SCORE])


def _is_the_story(game: Ballgame, decisive: Cause) -> bool:
    """Returns whether the run that put the winner ahead for good came late, or had to hold up."""
    inning, margin = decisive.moment.half.inning, _margin(game)
    if inning >= 7 or (inning == 6 and margin <= 4):
        return True
    if decisive.kind not in causes.DRIVES:
        return inning >= 5 and margin == 1
    has_held_up = _has_held_up(game, decisive)
    if inning >= 4:
        is_big = decisive.runs > 1
        return (has_held_up and is_big) or (margin <= 3 and (has_held_up or is_big))
    return has_held_up and margin <= 2 and decisive.kind == "homer"


def _telling_drive(game: Ballgame, decisive: Cause) -> Cause | None:
    """Returns the go-ahead drive if it ended a comeback, or else the one with the winning run."""
    if decisive.kind in causes.DRIVES and course.came_back(game):
        return decisive
    halves = (half for half in game.halves if half.home == game.winner.home)
    own = (cause for half in halves for cause in causes.of_half(game, half))
    winning = next((cause for cause in own if cause.runs and _has_held_up(game, cause)), None)
    if winning is None or winning.kind not in causes.DRIVES:
        return None
    return winning if _margin(game) <= 3 or winning.runs > 1 else None


def _only_pads(game: Ballgame, play: Cause) -> bool:
    """Returns whether a play came when the winner led clearly, and had all the runs it needed."""
    own, other = play.moment.score
    before = own - play.moment.play.runs
    return before - other >= 2 and before > game.loser.stats[game.SCORE]


def _hit_that_won(game: Ballgame, decisive: Cause, padding: Cause) -> Cause | None:
    """Returns the hit with the go-ahead or the winning run, unless it is too slight to lead."""
    for play in (_telling_drive(game, decisive), decisive):
        if play and play.kind in course.HITS:
            is_a_turn = play.moment.is_turning_point
            if play.runs > 1 or padding.runs == 1 or is_a_turn:
                return play
    return None


def _has_held_up(game: Ballgame, play: Cause) -> bool:
    """Returns whether a play left the winner with all the runs that it needed."""
    return play.moment.score[0] > game.loser.stats[game.SCORE]


def _winning_pitcher(
    game: Ballgame, side: Sequence[Ballplayer], innings: dict[int, int]
) -> Ballplayer | None:
    """Returns the pitcher who won, if he lasted the `innings` that the runs he allowed call for."""
    has_decisions = any("p_win" in player.stats for player in game.players)
    for player in side:
        least = innings.get(player.stats.get("p_r", -1))
        has_won = "p_win" in player.stats or not has_decisions
        if has_won and least is not None and player.stats.get("p_ip1", 0) >= least:
            return player
    return None


def _best_batter(side: Sequence[Ballplayer], decisive: Cause | None) -> Ballplayer | None:
    def worth(player: Ballplayer) -> tuple[bool, float]:
        has_decided = decisive is not None and decisive.actor == player.label
        return has_big_day(player), merit(player) + (_FOR_DECIDING if has_decided else 0)

    return max(reversed(side), key=worth, default=None)


def _deed_of(game: Ballgame, batter: Ballplayer) -> Deed | None:
    """Returns a batter's one big swing, or else his day if that is news."""
    rbis, hits = batter.stats.get("rbi", 0), batter.stats.get("h", 0)
    scoring = (x for half in game.halves for x in causes.of_half(game, half))
    own = [x for x in scoring if x.actor == batter.label and x.kind in course.HITS and x.runs]
    best = max(own, key=lambda x: (x.kind == "homer", x.runs), default=None)
    if best and best.runs >= rbis and hits < 3 and (best.kind == "homer" or rbis > 1):
        return best
    return batter if hits >= 3 or rbis >= 3 or (rbis == 2 and hits > 1) else None
