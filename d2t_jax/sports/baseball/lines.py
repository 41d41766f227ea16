"""Chooses the players whom a baseball recap closes with, and the figures of their lines."""

from collections.abc import Iterator, Sequence
from typing import Any

from d2t_jax.data.games.game import Team
from d2t_jax.facts.fact import Fact
from d2t_jax.sports.baseball import causes, course
from d2t_jax.sports.baseball.facts import DECISIONS
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer
from d2t_jax.sports.baseball.news import GEMS, has_big_day, merit
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.pronouns import pronouns_of
from d2t_jax.writing.games.story import Chosen, Story

_MOST_BATTERS = 3
_LINES_THAT_NAME_A_TEAM = {"innings", "complete_game", "h", "rbi", "hr", "cycle"}


def main_players(game: Ballgame, team: Team) -> list[Ballplayer]:
    """Returns a side's starter and pitchers of record, and then its best batters."""
    roster: list[Any] = game.roster(team)
    pitchers = [x for x in roster if _has_a_line(game, x) or x.stats.keys() & DECISIONS]
    pitchers.sort(key=lambda x: (not course.started(game, x), "p_save" in x.stats))
    return pitchers + _best_batters(sorted(roster, key=merit, reverse=True))


def _best_batters(batters: Sequence[Ballplayer]) -> list[Ballplayer]:
    """Returns those who stand out, or else those with two hits. No tie is split."""

    def line(batter: Ballplayer) -> tuple[int, int]:
        hits, rbis = batter.stats.get("h", 0), batter.stats.get("rbi", 0)
        return hits, rbis if rbis > 1 else 0

    best = [x for x in batters if line(x)[0] >= 3 or (line(x)[0] == 2 and line(x)[1] >= 3)]
    best += [x for x in batters if has_big_day(x) and line(x)[0] == 2 and x not in best]
    best = best or [x for x in batters if line(x)[0] == 2]
    best.sort(key=lambda x: (has_big_day(x), line(x)), reverse=True)
    kept: list[Ballplayer] = []
    for own in dict.fromkeys(map(line, best)):
        level = [x for x in best if line(x) == own]
        is_crowded = len(kept) + len(level) > _MOST_BATTERS or len(set(map(line, kept))) > 1
        if (is_crowded or (kept and own == (2, 0))) and not any(map(has_big_day, level)):
            break
        kept += level
    return kept


def _has_a_line(game: Ballgame, player: Ballplayer) -> bool:
    return player.pitched and (course.started(game, player) or player.stats["p_ip1"] > 3)


def outing(story: Story, pitcher: Ballplayer) -> list[Fact]:
    """Returns the runs that a pitcher allowed, and how long he pitched if he got an out."""
    runs = story.own(pitcher, "p_r")
    if runs:  # The earned runs are told if they are fewer.
        earned = story.untold([story.facts.get("p_er", pitcher)])
        runs += [x for x in earned if x.number < pitcher.stats["p_r"]]
    if story.facts.value("complete_game", pitcher) and pitcher.stats["p_ip1"] >= 8:
        return runs + story.own(pitcher, "complete_game")
    length = story.own(pitcher, "innings")
    if length and pitcher.stats["p_ip1"] and not pitcher.stats.get("p_r"):
        runs = story.own(pitcher, "scoreless")
    return runs + length


def batting(story: Story, batter: Ballplayer) -> list[Fact]:
    """Returns the one or two untold figures of a batter's that are news, if he has any."""
    homers_or_hits = story.at_least(batter, {"hr": 2}) or story.at_least(batter, {"h": 2})
    least_rbis = max(2, batter.stats.get("hr", 0) + 1)  # Each homer drives in its batter.
    return homers_or_hits + story.at_least(batter, {"rbi": least_rbis})


def briefs_of_players(
    story: Story, game: Ballgame, players: Sequence[Ballplayer], teams: Sequence[Team]
) -> Iterator[GameBrief]:
    """Yields each player's lines. A side's first pitcher and first batter name their team.

    A pitcher's decision shows his team too.
    """
    named: set[tuple[str, str]] = set()  # Each team's label, with a topic that has named it.
    for player in players:
        team = game.team(player)
        for topic, facts in _lines(story, game, player):
            measures = {x.measure for x in facts if x}
            is_a_line = not measures.isdisjoint(_LINES_THAT_NAME_A_TEAM)
            can_name = is_a_line and measures.isdisjoint(DECISIONS) and topic != "pitchers_batting"
            if not (can_name and team in teams) or (team.label, topic) in named:
                yield story.tell(topic, facts)
                continue
            if topic == "pitching" and story.unmentioned([player]):
                facts += story.own(player, "starter")
            named.add((team.label, topic))
            yield story.tell(topic, facts, team)


def _lines(story: Story, game: Ballgame, player: Ballplayer) -> Iterator[tuple[str, Chosen]]:
    if player.pitched:
        yield "pitching", _pitching(story, game, player)
    yield "cycle", [*story.own(player, "cycle")]
    figures = batting(story, player)
    if (player.pitched or len(figures) == 1) and _are_rbis_told(story, game, player):
        figures = [x for x in figures if x.measure != "rbi"]
    told = {key.measure for key in story.told if player.label in key.subjects}
    if not told.isdisjoint(("h", "rbi", "hr")) and all(x.number < 4 for x in figures):
        return  # The lead has told the best of his day.
    if figures:
        yield "pitchers_batting" if player.pitched else "line", [*figures]
    elif player.stats.get("ab") and not player.pitched and story.unmentioned([player]):
        yield "line", [*story.together(player, "h", "ab")]


def _are_rbis_told(story: Story, game: Ballgame, batter: Ballplayer) -> bool:
    """Returns whether the plays that have been told hold all the runs that a batter drove in."""
    told = {key.scope for key in story.told if batter.label in key.subjects}
    plays = (cause for half in game.halves for cause in causes.of_half(game, half))
    own = (x for x in plays if x.scope in told and x.actor == batter.label)
    runs = sum(x.runs for x in own if x.kind not in causes.LAPSES)
    return runs >= batter.stats.get("rbi", 0)


def _pitching(story: Story, game: Ballgame, pitcher: Ballplayer) -> Chosen:
    """Returns a pitcher's line, or a reliever's decision with the gist of his."""
    stats, decision = pitcher.stats, story.own(pitcher, *DECISIONS)
    record = story.together(pitcher, "p_w", "p_l") if decision and "p_save" not in stats else []
    facts = Chosen([*map(light, record), *decision])
    if any(story.facts.value(gem, pitcher) for gem in (*GEMS, "shutout")):
        return [*facts, *story.own(pitcher, "p_so", "p_bb", "p_np")]
    if _has_a_line(game, pitcher) or not decision:
        own = outing(story, pitcher)
        if own:
            control = story.at_least(pitcher, {"p_so": 3}) + story.at_least(pitcher, {"p_bb": 3})
        else:  # The lead has told the rest.
            control = story.own(pitcher, "p_so") + story.untold([story.facts.get("p_bb", pitcher)])
        hits = story.untold([story.facts.get("p_h", pitcher)])
        main = [*facts, *own, *hits]
        return [*main, *(map(light, control) if own or hits or decision else control)]
    clean = _clean_inning(story, game, pitcher)
    if "p_save" in stats:  # A count of saves needs "his".
        saves = story.own(pitcher, "p_sv") if pronouns_of(game) in ("he", "she") else []
        is_long = 3 * stats["p_ip1"] + stats.get("p_ip2", 0) > 3
        return [*facts, *map(light, [*saves, *(outing(story, pitcher) if is_long else clean)])]
    if clean and "p_win" in stats:
        return [*facts, *map(light, clean)]
    is_telling = stats["p_ip1"] or stats.get("p_r")
    return [*facts, *map(light, outing(story, pitcher) if is_telling else [])]


def _clean_inning(story: Story, game: Ballgame, pitcher: Ballplayer) -> list[Fact]:
    """Returns that a reliever's one whole inning was perfect, or else scoreless, if it was."""
    halves = [half for half in game.halves if course.worked(half) == pitcher.label]
    if len(halves) != 1 or story.facts.value("innings", pitcher) != 1:
        return []
    scope = str(halves[0].inning)
    known = (story.facts.get(x, pitcher, scope=scope) for x in ("perfect", "held_scoreless"))
    return [fact for fact in story.untold(known) if fact.value][:1]
