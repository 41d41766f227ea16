"""Chooses the facts by which a recap tells of a half-inning. Its runs mostly take one sentence."""

from collections.abc import Iterator, Sequence

from d2t_jax.data.games.game import Team
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import key_of
from d2t_jax.sports.baseball import causes, course
from d2t_jax.sports.baseball.causes import Cause
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.baseball.game import Ballgame, Half
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.story import Chosen, Story

_LAST_OUTS = ("strikeout", "groundout", "flyout", "popup", "lineout")
LEAST_BID = 6  # The inning into which a no-hit bid must last to be told.
_MOST_PLAYS = 4  # In one sentence.
_BIG_INNING = 3  # From this many runs, their total is told.
_TOLD_BY_A_CLAUSE = ("hit by pitch", causes.RUN)


def escape(game: Ballgame, half: Half) -> Moment | None:
    """Returns the last out of a half-inning, if the bases were loaded for it."""
    last = course.moments(half)[-1]
    is_out = last.event in _LAST_OUTS and last.play.outs == 3 and last.actor in game.entities
    return last if is_out and not last.play.runs and last.runners_before == 3 else None


def triple_play(game: Ballgame, half: Half) -> Moment | None:
    last = course.moments(half)[-1]
    return last if last.play.event == "Triple Play" and last.actor in game.entities else None


def end_of_a_bid(game: Ballgame, half: Half) -> Moment | None:
    """Returns the first hit off a starter, if it came in this half-inning and late."""
    hit = course.first_hit(game, home=half.home) if half.inning >= LEAST_BID else None
    if hit is None or hit.half is not half or hit.ends(game):
        return None
    return hit if hit.play.pitcher in game.starters and hit.actor in game.entities else None


def facts_of_cause(story: Story, cause: Cause, *details: str) -> Chosen:
    """Returns a play with the runs that it brought, and those of some details that it has."""
    event, brought = story.facts.events[cause.scope], []
    has_a_size = cause.kind in (*course.HITS, "groundout", "grounder") or cause.runs > 1
    if cause.kind in causes.FREE_PASSES:
        brought = ["loaded"]
    elif has_a_size and cause.is_whole_play and cause.kind in (*causes.DRIVES, *causes.GROUNDERS):
        brought = ["play_runs"]
    return [event.head, *(x for name in (*brought, *details) for x in event.detail(name))]


def scorers(story: Story, cause: Cause) -> list[Fact]:
    """Returns who scored on a lapse of the defence, if all of them are known."""
    named = [x for x in story.facts.events[cause.scope].detail("scorer") if x.subjects]
    return named if cause.kind in causes.LAPSES and len(named) == cause.runs else []


def briefs_of_half(story: Story, game: Ballgame, half: Half) -> Iterator[GameBrief]:
    """Yields a half-inning's scoring, and then any rare or tense last out."""
    events, team = story.facts.events, game.home if half.home else game.visitors
    own = causes.of_half(game, half)
    when = events[course.moments(half)[0].scope].detail("period")
    if (hit := end_of_a_bid(game, half)) and story.untold([events[hit.scope].head]):
        yield _broken_bid(story, game, hit, is_the_only_run=[x.moment for x in own] == [hit])
    if own and own[-1].moment.ends(game):
        yield from _walk_off(story, game, own, when)
    elif own and story.untold(events[own[-1].scope].detail("score")):
        first, later = _parted(own)
        follows_hit = hit is not None and hit.place < own[0].moment.place
        has_nouns = not any(x.kind in _TOLD_BY_A_CLAUSE for x in own)
        yield _scoring(story, game, first, [] if follows_hit and has_nouns and not later else when)
        if later:
            yield _scoring(story, game, later, [])
    if out := triple_play(game, half):
        yield from _last_out(story, "triple_play", out, when, team)
    elif (out := escape(game, half)) and (not half.runs or half is game.halves[-1]):
        ending = [x for name in ("loaded", "ends_game") for x in events[out.scope].detail(name)]
        if half.runs:
            yield from _last_out(story, "escape", out, ending)
        elif events[out.scope].detail("ends_game"):
            yield from _last_out(story, "escape", out, ending, team)
        else:
            ending += [*events[out.scope].detail("half"), *when]
            yield from _last_out(story, "escape", out, ending, team)


def _broken_bid(story: Story, game: Ballgame, hit: Moment, *, is_the_only_run: bool) -> GameBrief:
    event = story.facts.events[hit.scope]
    facts = [event.head, *(x for y in ("first_hit", "pitcher", "period") for x in event.detail(y))]
    facts += event.detail("leadoff") or [x for x in event.detail("outs") if x.value]
    if not is_the_only_run:
        return story.tell("broken_bid", facts)
    facts += [*event.detail("play_runs"), *event.detail("score")]
    return story.tell("broken_bid", facts, game.home if hit.half.home else game.visitors)


def _last_out(
    story: Story, topic: str, out: Moment, details: Sequence[Fact], *teams: Team
) -> Iterator[GameBrief]:
    if head := story.untold([story.facts.events[out.scope].head]):
        yield story.tell(topic, [*head, *details], *teams)


def _parted(own: Sequence[Cause]) -> tuple[Sequence[Cause], Sequence[Cause]]:
    """Cuts a list of plays that is too long to read: before the go-ahead run, or in the middle."""
    cuts = [at for at in range(2, len(own)) if own[at].moment != own[at - 1].moment]
    is_short = len({(x.kind, x.runs) for x in own}) <= _MOST_PLAYS and len(own) <= _MOST_PLAYS + 1
    if is_short or not cuts or any(x.kind in _TOLD_BY_A_CLAUSE for x in own):
        return own, []
    at = min(cuts, key=lambda x: (not own[x].moment.is_turning_point, abs(2 * x - len(own))))
    return own[:at], own[at:]


def _scoring(story: Story, game: Ballgame, own: Sequence[Cause], when: Sequence[Fact]) -> GameBrief:
    """Returns some plays of one half-inning, with the score that they left."""
    events, half = story.facts.events, own[0].moment.half
    team = game.home if half.home else game.visitors
    facts = Chosen()
    needs_clauses = len(own) > 1 and any(x.kind in _TOLD_BY_A_CLAUSE for x in own)
    is_whole = sum(x.runs for x in own) == game.runs_in(half)
    is_big = half.runs >= _BIG_INNING and own[-1].moment.score[0] != half.runs
    if is_whole and len(own) > 1 and (is_big or needs_clauses):
        facts += story.untold([story.facts.get("r", team, scope=str(half.inning))])
    if not facts:
        facts += when
    retold = [events[x.scope].head for x in own if not story.untold([events[x.scope].head])]
    if retold and when and len(own) == 1 and own[0].kind in causes.DRIVES:
        facts += story.untold(events[x.scope].head for x in _reaching(game, own[0].moment))
    for cause in own:
        facts += facts_of_cause(story, cause)
        if (len(own) == 1 and when) or needs_clauses:
            facts += scorers(story, cause)
        is_news = cause.kind == "homer" or (retold and cause.kind in causes.DRIVES)
        if len(own) == 1 and is_news and when:
            facts += _pitcher(story, cause, is_needed=False)
        if cause.kind == "homer" and cause.actor in game.starters:
            facts += _as_starter(story, cause)
    facts += events[own[-1].scope].detail("score")
    if len(own) > 1:  # In a list, each play needs its runs.
        retold += [x for x in facts if x and x.measure in ("play_runs", "loaded") and retold]
    return _retelling(story, "again" if retold else "scoring", facts, retold, team)


def _pitcher(story: Story, cause: Cause, *, is_needed: bool) -> Chosen:
    """Returns who gave up a hit. One who has been named is named again only if `is_needed`."""
    known = [x for x in story.facts.events[cause.scope].detail("pitcher") if x.subjects]
    pitchers = [
        player for player in story.game.players if player.label == cause.moment.play.pitcher
    ]
    return [light(x) for x in known] if is_needed or story.unmentioned(pitchers) else []


def _as_starter(story: Story, cause: Cause) -> list[Fact]:
    """Returns that a batter was the starting pitcher, unless he has been named."""
    batters = [player for player in story.game.players if player.label == cause.actor]
    return [x for batter in story.unmentioned(batters) for x in story.own(batter, "starter")]


def _retelling(
    story: Story, topic: str, facts: Chosen, retold: Sequence[Fact], *teams: Team
) -> GameBrief:
    """Returns a brief that may mention plays which the lead has told."""
    story.told.difference_update(map(key_of, retold))
    return story.tell(topic, facts, *teams)


def _walk_off(
    story: Story, game: Ballgame, own: Sequence[Cause], when: Sequence[Fact]
) -> Iterator[GameBrief]:
    """Yields the last half-inning's earlier runs, and then how its last play came about."""
    events, last = story.facts.events, causes.of_lead(game, own[-1].moment)
    earlier = [cause for cause in own if cause.moment.place < last.moment.place]
    if earlier and story.untold(events[earlier[-1].scope].detail("score")):
        yield _scoring(story, game, earlier, when)
    event = events[last.scope]
    score = event.detail("score")
    if not story.untold(score):
        return  # An earlier paragraph of the plan had this half-inning.
    story.told.update(map(key_of, score))  # It is the final score, which the lead gives.
    others = (x for x in _reaching(game, last.moment) if x.actor != last.actor)
    facts: Chosen = [events[x.scope].head for x in others]
    facts += facts_of_cause(story, last, "ends_game")
    if last.kind in causes.DRIVES:
        facts += _pitcher(story, last, is_needed=True)
    facts += [light(x) for x in event.detail("outs") if x.value]
    retold = [event.head, *event.detail("ends_game")]
    yield _retelling(story, "walk_off", facts if earlier else [*facts, *when], retold)


def _reaching(game: Ballgame, last: Moment) -> list[Moment]:
    """Returns the hits and walks by which those who scored on a play had reached base."""
    before = course.moments(last.half)[: last.place]
    own = {x.actor: x for x in before if x.actor in last.play.scorers and x.actor in game.entities}
    return [x for x in own.values() if x.event in (*course.HITS, "walk") and not x.play.runs]
