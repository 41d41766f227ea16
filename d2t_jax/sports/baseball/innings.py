"""Chooses the plays by which a recap tells of a half-inning."""

from collections.abc import Iterator, Sequence

from d2t_jax.data.games.game import Team
from d2t_jax.facts.fact import Fact
from d2t_jax.sports.baseball import course
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.baseball.game import Ballgame, Half
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.story import Chosen, Story

# The detail that says what each kind of scoring play brought.
_BROUGHT = {
    **dict.fromkeys((*course.HITS, "groundout", "grounder"), "play_runs"),
    **dict.fromkeys(("walk", "hit by pitch"), "loaded"),
    **dict.fromkeys(("wild pitch", "passed ball", "error"), "scorer"),
    **dict.fromkeys(("sacrifice fly", "double play"), ""),
}
_LAST_OUTS = ("strikeout", "groundout", "flyout", "popup", "lineout")
_MOST_PLAYS = 10
DRIVES = (*course.HITS, "sacrifice fly")


def is_tellable(game: Ballgame, moment: Moment) -> bool:
    """Returns whether a play scored, in a way that a recap has words and names for."""
    play, brought = moment.play, _BROUGHT.get(moment.event or "")
    if brought == "scorer":
        return 0 < len(play.scorers) == play.runs and {*play.scorers} <= game.entities.keys()
    # Without an RBI, a run that came on a hit or a walk was an error's or a wild pitch's doing.
    is_his = play.rbi or moment.event not in (*course.HITS, "walk", "hit by pitch")
    is_his = is_his or not any(x.rbi for half in game.halves for x in half.plays)
    return brought is not None and bool(play.runs and is_his) and play.batter in game.entities


def escape(game: Ballgame, half: Half) -> Moment | None:
    """Returns the last out of a scoreless half-inning, if the bases were loaded for it."""
    last = course.moments(half)[-1]
    is_out = last.event in _LAST_OUTS and last.play.outs == 3 and last.actor in game.entities
    return last if is_out and not half.runs and last.runners_before == 3 else None


def facts_of_play(story: Story, moment: Moment, *details: str) -> Chosen:
    """Returns a play with what it brought, and those of some details that it has."""
    event = story.facts.events[moment.scope]
    brought = _BROUGHT[moment.event] if moment.event and moment.play.runs else ""
    if brought == "play_runs" and 0 < moment.play.rbi < moment.play.runs:
        brought = ""  # An error added runs, which are not the hit's.
    return [event.head, *(x for name in (brought, *details) for x in event.detail(name))]


def briefs_of_half(story: Story, game: Ballgame, half: Half) -> Iterator[GameBrief]:
    """Yields the scoring in order, after its total if that took several plays."""
    events, team = story.facts.events, game.home if half.home else game.visitors
    moments = course.moments(half)
    untold = [x for x in moments if story.untold([events[x.scope].head])]
    if (out := escape(game, half)) and out in untold:
        details = ("loaded", "ends_inning", "ends_game", "period")
        yield story.tell("escape", facts_of_play(story, out, *details), team)
    plays = _scoring_plays(story, game, moments, untold)
    when = events[moments[0].scope].detail("period")  # Only the first sentence names the inning.
    has_untold_runs = any(moment.play.runs for moment in untold)
    if sum(play.runs > 0 for play in half.plays) > 1 or (has_untold_runs and not plays):
        yield story.tell("inning", [story.facts.get("r", team, scope=str(half.inning))], team)
        when = []
    if len(plays) == 1 and plays[0] not in untold and plays[0].score == (plays[0].play.runs, 0):
        return  # The lead has just told the game's first runs.
    if plays == moments[-1:] and plays[0].ends(game):
        setup = _setup(story, plays[0], untold, when, team)
        yield setup
        if setup.facts:
            when = []
    for own in _by_sentence(game, plays, untold):
        teams = [team] if when else []
        if own[0] in untold:
            topic = "plays" if len(own) > 1 and _are_alike(own) else "play"
            yield story.tell(topic, [*_facts_of_plays(story, game, own), *when], *teams)
        elif _BROUGHT[own[0].event or ""] != "scorer" and own[0].event != "hit by pitch":
            event = events[own[0].scope]
            facts = [event.head, *event.detail("score"), *when]
            if own[0].ends(game):
                teams = []
            yield story.tell("again", facts, *teams, again=event.head)
        when = []


def _scoring_plays(
    story: Story, game: Ballgame, moments: Sequence[Moment], untold: Sequence[Moment]
) -> list[Moment]:
    """Returns the plays whose score is untold. So the lead's play is among them, with its score."""
    events = story.facts.events
    unscored = (x for x in moments if story.untold(events[x.scope].detail("score")))
    tellable = (x for x in unscored if is_tellable(game, x))
    kept = sorted(tellable, key=lambda x: (x not in untold, x.turns, x.play.runs))[-_MOST_PLAYS:]
    return sorted(kept, key=lambda x: x.place)


def _are_alike(plays: Sequence[Moment]) -> bool:
    return len({(x.event, x.play.runs, x.play.rbi) for x in plays}) == 1


def _by_sentence(
    game: Ballgame, plays: Sequence[Moment], untold: Sequence[Moment]
) -> list[Sequence[Moment]]:
    """Returns the plays of each sentence. The first two share one if alike, or if more follow."""
    pair, others = plays[:2], plays[2:]
    can_share = len(pair) == 2 and all(x.event in DRIVES and x in untold for x in pair)
    if can_share and (others or (_are_alike(pair) and not pair[1].ends(game))):
        return [pair, *([play] for play in others)]
    return [[play] for play in plays]


def _facts_of_plays(story: Story, game: Ballgame, plays: Sequence[Moment]) -> Chosen:
    """Returns one or two plays with the score that they left, and who gave up a lone homer."""
    last = story.facts.events[plays[-1].scope]
    facts = [fact for moment in plays for fact in facts_of_play(story, moment)]
    pitchers = [player for player in game.players if player.label == plays[0].play.pitcher]
    if len(plays) == 1 and plays[0].event == "homer" and story.unmentioned(pitchers):
        facts += map(light, last.detail("pitcher"))
    if plays[-1].ends(game):
        return [*facts, *last.detail("ends_game")]
    return [*facts, *map(light, last.detail("score"))]


def _setup(
    story: Story, walk_off: Moment, untold: Sequence[Moment], when: Sequence[Fact], team: Team
) -> GameBrief:
    """Returns how those who scored on a game's last play had reached base."""
    known = (x for x in untold if x.actor in story.game.entities and x.place < walk_off.place)
    scorers = (x for x in known if x.actor in walk_off.play.scorers)
    reached = [story.facts.events[x.scope] for x in scorers if x.event in (*course.HITS, "walk")]
    ending = [*map(light, reached[-1].detail("sets_up")), *when] if reached else []
    teams = [team] if when else []
    return story.tell("setup", [*(x.head for x in reached[-3:]), *ending], *teams)
