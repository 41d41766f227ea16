"""Chooses what a basketball lead says of the game's course: a comeback, a scare or a burst."""

from d2t_jax.facts.fact import Fact
from d2t_jax.sports.basketball.course import LARGE_COMEBACK
from d2t_jax.writing.games.story import Story

_BREAKS, _QUARTERS = ("Q1", "HALF1", "THROUGH3"), ("Q1", "Q2", "Q3", "Q4")
_NEARLY_AS_LARGE = 3  # A later deficit is the greater news, if it is at most this much smaller.
_GREAT_COMEBACK = 15  # It is in the headline, and its size is told even if it came early.
# A lead was nearly blown if it shrank by this many points, to a final margin of at most that many.
_LOST_LEAD, _NARROW = 13, 6
# A quarter is in the lead from this many points, if it was won by that many.
_HUGE_QUARTER, _CLEAR_QUARTER = 45, 8


def of_the_lead(story: Story) -> list[Fact]:
    """Returns the winner's comeback, or else a lead that it nearly lost, or its huge quarter."""
    return _comeback(story) or _nearly_blown(story) or _huge_quarter(story)


def of_the_headline(story: Story) -> list[Fact]:
    """Returns that the winner rallied, if it was from far behind."""
    at_a_break = -min(_leads(story).values(), default=0)
    deficit = story.facts.value("deficit", story.winner) or at_a_break
    return story.own(story.winner, "rallied") if deficit >= _GREAT_COMEBACK else []


def _leads(story: Story) -> dict[str, float]:
    """Returns by how much the winner led at each break that the file has."""
    return {scope: story.edge("PTS", scope) for scope in _BREAKS if story.both("PTS", scope)}


def _final_margin(story: Story) -> float:
    return story.winner.stats["PTS"] - story.loser.stats["PTS"]


def _margin(story: Story, scope: str) -> list[Fact]:
    return story.untold([story.facts.get("PTS", scope=scope, operation="margin")])


def _comeback(story: Story) -> list[Fact]:
    """Returns the largest deficit if the baskets show it, or else that at a break."""
    if not (rallied := story.own(story.winner, "rallied")):
        return []
    if deficit := story.own(story.winner, "deficit"):
        return deficit
    leads = _leads(story)
    least = max(LARGE_COMEBACK, -min(leads.values(), default=0) - _NEARLY_AS_LARGE)
    large = [scope for scope, lead in leads.items() if -lead >= least]
    if not large or (large == ["Q1"] and -leads["Q1"] < _GREAT_COMEBACK):
        return rallied
    return rallied + _margin(story, large[-1])


def _nearly_blown(story: Story) -> list[Fact]:
    leads, margin = _leads(story), _final_margin(story)
    later = [lead for scope, lead in leads.items() if scope != "Q1"]
    is_narrow = margin <= _NARROW and not story.facts.value("overtime")
    if not is_narrow or story.game.setting.title or story.clinch() or min(later, default=0) <= 0:
        return []
    scope = max(reversed(leads), key=lambda x: leads[x])
    is_news = scope != "Q1" and leads[scope] - margin >= _LOST_LEAD
    return _margin(story, scope) if is_news else []


def _huge_quarter(story: Story) -> list[Fact]:
    """Returns the winner's points in it. After a close game, its finish is the greater news."""
    if story.facts.value("overtime") or _final_margin(story) <= _NARROW:
        return []
    won = (story.both("PTS", x)[0] for x in _QUARTERS if story.edge("PTS", x) >= _CLEAR_QUARTER)
    huge = [points for points in won if points.number >= _HUGE_QUARTER]
    return sorted(huge, key=lambda points: -points.number)[:1]
