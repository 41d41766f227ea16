"""Chooses the players whom a basketball recap names, and the figures of each one's line."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from d2t_jax.data.games.game import Player, Team
from d2t_jax.facts.fact import Fact
from d2t_jax.sports.basketball.facts import COUNTING
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.pronouns import pronouns_of
from d2t_jax.writing.games.story import Chosen, Story

# From these values a figure belongs in the lead, in a player's line, or in more about the star.
IN_THE_LEAD = {"REB": 10, "AST": 8, "FG3M": 6, "STL": 6, "BLK": 5}
_IN_A_LINE = {"REB": 8, "AST": 7, "FG3M": 5, "STL": 4, "BLK": 4}
_ALONE = {"REB": 8, "AST": 7, "STL": 4, "BLK": 4}  # Enough for a sentence with nothing else.
_OF_THE_STAR = {"REB": 5, "AST": 5, "STL": 3, "BLK": 3}
# From these a player is worth naming, and from these is named however many others there are.
_WORTH_NAMING = {"PTS": 10, "REB": 12, "AST": 10, "STL": 5, "BLK": 5}
_NEVER_LEFT_OUT = {"PTS": 15, "REB": 15, "AST": 11, "STL": 6, "BLK": 6, "FG3M": 6}
_FEWEST_NAMED, _LEAST_POINTS = 3, 8
_FEW_POINTS, _HIGH_POINTS, _STAR_POINTS, _BIG_POINTS = 7, 15, 25, 30
_MOST_ALIKE, _MOST_EACH = 3, 4
_MANY_TURNOVERS = 7


def reaches(player: Player, least: Mapping[str, int]) -> bool:
    """Returns whether any of a player's figures reaches its threshold."""
    return any(player.stats.get(column, 0) >= least[column] for column in least)


def merit(player: Player) -> float:
    """Returns a player's points, and half of each other figure that is worth a lead."""
    others = (player.stats.get(column, 0) for column in IN_THE_LEAD)
    pairs = zip(others, IN_THE_LEAD.values(), strict=True)
    return player.stats.get("PTS", 0) + sum(own / 2 for own, least in pairs if own >= least)


def main_players(story: Story, team: Team, count: int) -> list[Player]:
    """Returns about `count` of a side's players, by their points. The top scorer is always one."""
    played = story.facts.lineup(team)
    good = [x for x in played if reaches(x, _WORTH_NAMING)]
    chosen = sorted(good, key=merit, reverse=True)[:count]
    chosen += [x for x in played[:_MOST_ALIKE] if x.stats["PTS"] == played[0].stats["PTS"]]
    chosen += [x for x in played[:_FEWEST_NAMED] if x.stats["PTS"] >= _LEAST_POINTS]
    return [x for x in played if x in chosen or reaches(x, _NEVER_LEFT_OUT)]


def _is_hot(player: Player, made: int, share: float) -> bool:
    return player.stats.get("FGM", 0) >= max(made, share * player.stats.get("FGA", 0))


def _is_cold(player: Player) -> bool:
    tried = player.stats.get("FGA", 0)
    return tried >= 18 and 3 * player.stats.get("FGM", 0) <= tried


def _is_very_cold(player: Player) -> bool:
    tried = player.stats.get("FGA", 0)
    return tried >= 20 and player.stats.get("FGM", tried) <= 0.3 * tried


def deed(story: Story, player: Player, least: Mapping[str, int]) -> Chosen:
    """Returns a triple-double, or else a player's points with up to two figures of `least`."""
    points = story.together(player, "PTS")
    if points and story.facts.value("triple_double", player):
        doubles = story.at_least(player, dict.fromkeys(COUNTING, 10))
        return [
            *story.own(player, "triple_double"),
            *points,
            *(x for x in doubles if x not in points),
        ]
    high = story.own(player, "season_high") if points and points[0].number >= 20 else []
    return [*points, *map(light, high + story.at_least(player, least)[:2])]


def lines(story: Story, players: Sequence[Player], teams: Sequence[Team]) -> Iterator[GameBrief]:
    """Yields more of each player who is known, and then the others' lines, a side at a time."""
    for _, group in itertools.groupby(players, story.game.team):
        side = list(group)
        new = [x for x in side if x.played and story.together(x, "PTS")]
        known = [x for x in side if x.played and x not in new]
        for player in known:
            yield _more(story, player, is_star=player is known[0] and story.game.won(player))
            if teams:
                yield _turnovers(story, player)
        team = [x for x in teams if x.home == side[0].home]
        if level := _level_leaders(story, new):
            yield story.tell("line", [x for y in level for x in story.own(y, "PTS")], *team)
            for player in level:
                yield story.tell("more", _other_figures(story, player))
                if teams:
                    yield _turnovers(story, player)
            new, team = new[len(level) :], []
        yield from _new_lines(story, new, team)
        for player in side:
            if not player.played:
                yield story.tell("line", [story.facts.get("absent", player)])


def _turnovers(story: Story, player: Player) -> GameBrief:
    """Returns a top scorer's turnovers, if they were many. They come straight after his line."""
    is_top = player in story.facts.lineup(player)[:1]
    return story.tell(
        "turnovers", story.at_least(player, {"TO": _MANY_TURNOVERS}) if is_top else []
    )


def _level_leaders(story: Story, players: Sequence[Player]) -> Sequence[Player]:
    """Returns the first two or three of some players, if they share their side's most points."""
    lineup = story.facts.lineup(players[0]) if players else []
    level = [x for x in lineup if x.stats["PTS"] == lineup[0].stats["PTS"]]
    has_feat = any(story.facts.value("triple_double", x) for x in level)
    is_whole = 1 < len(level) <= _MOST_ALIKE and list(players[: len(level)]) == level
    return level if is_whole and not has_feat else []


def _other_figures(story: Story, player: Player) -> list[Fact]:
    """Returns up to two figures that are worth a sentence of their own, beside told points."""
    return story.at_least(player, _ALONE)[:2]


def _new_lines(story: Story, players: Sequence[Player], team: list[Team]) -> Iterator[GameBrief]:
    """Yields the lines of one side. The first names the team, and short ones share a sentence."""
    waiting = Chosen()
    for at, own in enumerate(_alike_together(story, players)):
        facts = [fact for line in own for fact in line]
        if team and at == 0:
            rank = _rank_if_first(story, players[0]) if len(own) == 1 else None
            yield story.tell("line", [*facts, light(rank)], *team)
            # Without a pronoun, a second sentence would open with the same name.
            if rank and players[0].stats["PTS"] >= _STAR_POINTS and pronouns_of(story.game):
                yield _more(story, players[0], is_star=True)
            yield _turnovers(story, players[0])
        elif len(own) > 1 or len(facts) > 3 or _has_threes(facts):
            yield story.tell("line", waiting)
            yield story.tell("line", facts)
            waiting = []
        elif waiting:
            yield story.tell("line", waiting + facts)
            waiting = []
        else:
            waiting = facts
    yield story.tell("line", waiting)


def _alike_together(story: Story, players: Sequence[Player]) -> Iterator[list[Chosen]]:
    """Yields the players' lines, with neighbours who have the same line in one list."""
    found = [_line(story, player) for player in players]
    for at, player in enumerate(players):
        has_peer = sum(x.stats["PTS"] == player.stats["PTS"] for x in players) > 1
        follows_a_reserve = any(x and x.measure == "bench" for own in found[:at] for x in own)
        if has_peer or follows_a_reserve:  # Equal scorers share a line, and "bench" is said once.
            found[at] = [x for x in found[at] if x and x.measure != "bench"]
        follows_threes = any(map(_has_threes, found[:at]))
        if follows_threes and player.stats.get("FG3M", 0) < IN_THE_LEAD["FG3M"]:
            found[at] = [x for x in found[at] if x and x.measure != "FG3M"]
    ordered: list[Chosen] = []  # Among equal scorers, those who have only points come together.
    for _, level in itertools.groupby(
        zip(players, found, strict=True), lambda x: x[0].stats["PTS"]
    ):
        ordered += sorted((line for _, line in level), key=len, reverse=True)
    for _, group in itertools.groupby(
        ordered, lambda own: [(x.measure, x.value) for x in own if x]
    ):
        same = list(group)
        yield from (same[at : at + _MOST_EACH] for at in range(0, len(same), _MOST_EACH))


def _has_threes(facts: Chosen) -> bool:
    return any(fact and fact.measure == "FG3M" for fact in facts)


def _line(story: Story, player: Player) -> Chosen:
    facts = deed(story, player, _IN_A_LINE)
    is_top = _rank_if_first(story, player) is not None
    if player.stats["PTS"] <= _FEW_POINTS and not is_top and _other_figures(story, player):
        return [*_other_figures(story, player)]  # They are why he is named.
    is_extreme = _is_hot(player, 8, 0.8) or (is_top and _is_cold(player))
    has_room = is_top and len(facts) == 1 and _is_hot(player, 9, 0.6)
    if (
        has_room
        or _is_very_cold(player)
        or (is_extreme and len(facts) <= 2 and not _has_threes(facts))
    ):
        facts += map(light, story.together(player, "FGM", "FGA"))
    if player.stats["PTS"] >= _HIGH_POINTS:
        facts += map(light, story.own(player, "bench"))
    return facts


def _rank_if_first(story: Story, player: Player) -> Fact | None:
    """Returns the rank of one who alone led his side in points, and has no greater feat."""
    rank = story.facts.get("PTS", player, operation="rank")
    is_first = rank is not None and rank.also == {1}
    return rank if is_first and not story.facts.value("triple_double", player) else None


def _more(story: Story, player: Player, *, is_star: bool) -> GameBrief:
    """Returns what else is worth telling of one whose points are told. That may be nothing."""
    others = story.at_least(player, _OF_THE_STAR)[:2]
    shots, threes = story.together(player, "FGM", "FGA"), story.together(player, "FG3M", "FG3A")
    detail = []
    if shots and threes and threes[0].number >= 4:
        detail = threes
    elif shots and player.stats.get("FTM", 0) >= 10:
        detail = story.together(player, "FTM", "FTA")
    is_hot = _is_hot(player, 6, 0.5 if is_star and others else 0.6)
    is_big = player.stats["PTS"] >= (_STAR_POINTS if is_star and others else _BIG_POINTS)
    if not (detail or is_hot or is_big or _is_cold(player)):
        return story.tell("more", _other_figures(story, player))
    return story.tell("more", [*shots, *map(light, detail), *others])
