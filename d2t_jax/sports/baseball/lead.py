"""Chooses the facts by which a headline and a lead tell their deeds."""

from collections.abc import Iterator, Sequence

from d2t_jax.facts.fact import Fact
from d2t_jax.sports.baseball import causes, course, innings, lines
from d2t_jax.sports.baseball.causes import Cause
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer
from d2t_jax.sports.baseball.news import FEATS, GEMS, Deed, has_big_day
from d2t_jax.writing.games.story import Chosen, Story

_BIG_INNING, _BIG_DEFICIT = 4, 3  # In runs.


def lead_facts(story: Story, game: Ballgame, news: Sequence[Deed]) -> Chosen:
    """Returns the facts of some deeds. Only the first play that matters is given its inning."""
    for deed in news:
        is_a_lapse = isinstance(deed, Cause) and deed.kind in causes.LAPSES
        if isinstance(deed, Cause) and is_a_lapse and not innings.scorers(story, deed):
            return _play(story, deed)  # It has no subject, so it is told after the result.
    deeds = list(_with_lone_homers(story, game, news))
    plays = [deed for deed in deeds if isinstance(deed, Cause)]
    facts = Chosen()
    for deed in deeds:
        if isinstance(deed, Ballplayer):
            own = [play for play in plays if play.actor == deed.label]
            facts += [x for x in _day(story, deed) if not own or _adds_to(own[0], x)]
        elif deed is not news[0] and _is_an_aside(game, deed):
            facts.append(story.facts.events[deed.scope].head)
        elif deed is plays[0] and (deed in news or not facts):
            facts += [*_play(story, deed, "period"), *innings.scorers(story, deed)]
        else:
            facts += [*_play(story, deed), *innings.scorers(story, deed)]
    return facts


def how_it_was_won(story: Story, game: Ballgame, told: Chosen) -> list[Fact]:
    """Returns the big inning of the lead's play, and a comeback, a late stand or a big inning."""
    if game.is_drawn or game.setting.title:
        return []
    halves = [half for half in game.halves if half.home == game.winner.home]
    totals = {x.label: story.facts.get("r", game.winner, scope=str(x.inning)) for x in halves}
    dated = [totals.get(x.scope) for x in told if x and x.measure == "period"]
    plays_runs = sum(x.number for x in told if x and x.measure == "play_runs")
    is_walk_off = any(x and x.measure == "ends_game" for x in told)
    own = [x for x in dated if x and x.number >= max(_BIG_INNING, plays_runs + 2)]
    own = [] if is_walk_off else own
    ways = story.at_least(game.winner, {"deficit": _BIG_DEFICIT})
    if not dated:
        big = [x for x in totals.values() if x and x.number > _BIG_INNING]
        ways += sorted(big, key=lambda fact: -fact.number)
    return own + [*ways, *story.own(game.winner, "comeback", "held_on")][:1]


def headline_facts(story: Story, game: Ballgame, news: Sequence[Deed]) -> Chosen:
    """Returns the gist of the lead's first deed, or its big inning if team-mates matched that."""
    if game.is_drawn:
        return []
    ways = how_it_was_won(story, game, lead_facts(story, game, news))
    return _gist(story, game, news, [x for x in ways if x.measure == "r"])


def _gist(story: Story, game: Ballgame, news: Sequence[Deed], big_inning: Chosen) -> Chosen:
    if not news:
        return []
    deed, opening = news[0], next(_with_lone_homers(story, game, news))
    if isinstance(deed, Cause):
        return [] if deed.kind in (causes.RUN, "hit by pitch") else _play(story, deed)
    if isinstance(opening, Cause) and not (has_big_day(deed) or _is_an_aside(game, opening)):
        return _play(story, opening)
    day = {fact.measure: fact for fact in _day(story, deed)}
    for measure in (*FEATS, "no_hit_bid", "p_so", "complete_game", "hr"):
        if measure in day:
            return [day[measure]]
    if "innings" in day:
        return [day["innings"], day.get("scoreless")]
    figures = story.at_least(deed, {"rbi": 3, "h": 3}) or story.at_least(deed, {"rbi": 2})
    mates = [player for player in game.roster(game.winner) if player is not deed]
    for figure in figures:
        if all(mate.stats.get(figure.measure, 0) < figure.number for mate in mates):
            return [figure]
    return big_inning or _gist(story, game, news[1:], [])


def _with_lone_homers(story: Story, game: Ballgame, deeds: Sequence[Deed]) -> Iterator[Deed]:
    """Yields some deeds. A batter's day opens with his only homer, unless another play is his."""
    batters = {deed.actor for deed in deeds if isinstance(deed, Cause)}
    plays = [cause for half in game.halves for cause in causes.of_half(game, half)]
    for deed in deeds:
        if isinstance(deed, Ballplayer) and not (deed.pitched or story.own(deed, "cycle")):
            homers = [x for x in plays if x.kind == "homer" and x.actor == deed.label]
            if len(homers) == 1 and deed.label not in batters:
                yield homers[0]
        yield deed


def _is_an_aside(game: Ballgame, play: Cause) -> bool:
    """Returns whether a play is a solo homer that did not decide the game."""
    return play.kind == "homer" and play.runs == 1 and play.moment != course.decisive(game)


def _adds_to(play: Cause, figure: Fact) -> bool:
    """Returns whether a figure of a batter's day says much more than one play of his does."""
    least = {"h": 3, "rbi": max(3, play.runs + 1)}
    return figure.number >= least.get(figure.measure, 0)


def _day(story: Story, player: Ballplayer) -> list[Fact]:
    """Returns what a lead tells of a player: a feat, or else his pitching or his batting."""
    if feats := story.own(player, *FEATS):
        deed = feats[:1]
        if feats[0].measure == "shutout":
            deed += story.own(player, "p_h")
        if feats[0].measure in (*GEMS, "shutout"):
            deed += story.at_least(player, {"p_so": 8})
        return deed
    if bid := story.at_least(player, {"no_hit_bid": innings.LEAST_BID}):
        hits = story.untold([story.facts.get("p_h", player)])
        if not player.stats["p_h"]:
            return lines.outing(story, player) + hits
        return bid
    batting = lines.batting(story, player)
    if player.pitched and (player.stats["p_ip1"] >= 5 or not batting):
        return lines.outing(story, player) + story.at_least(player, {"p_so": 10})
    return batting


def _play(story: Story, cause: Cause, *details: str) -> Chosen:
    """Returns a play of the lead. That a go-ahead hit brought a run goes without saying."""
    facts = innings.facts_of_cause(story, cause, "ends_game", *details)
    if cause.runs == 1 and cause.kind in course.HITS and cause.moment.is_turning_point:
        facts = [x for x in facts if x and x.measure != "play_runs"]
    return facts
