"""Alters the corpora's games at random, so that briefs also show what is rare or absent in them.

The results need not agree with themselves. A sentence is kept only if it is true of its game.
"""

import dataclasses
import random
from collections.abc import Iterator
from typing import Any

from d2t_jax.data.games.game import Game, History, Setting, Team
from d2t_jax.sports.baseball.game import Ballgame, Half, Play
from d2t_jax.sports.basketball.game import HALVES, QUARTERS, Basket, BasketballGame


def varied(game: Game, chance: random.Random) -> Game:
    if isinstance(game, BasketballGame):
        game = _basketball(game, chance)
    elif isinstance(game, Ballgame):
        record = {x: chance.randint(1, 99) for x in ("WINS", "LOSSES")}
        game = _with_teams(
            _baseball(game, chance),
            lambda team: {x: y + 3 * team.home for x, y in record.items()} | dict(team.stats),
        )
    if chance.random() < 0.3:
        game = _with_teams(
            game, lambda x: {y: z for y, z in x.stats.items() if y not in ("WINS", "LOSSES")}
        )
    history = History(
        tuple((x.label, chance.randint(2, 14)) for x in game.teams if chance.random() < 0.4),
        tuple((x.label, 0) for x in game.players if chance.random() < 0.15),
    )
    pronouns: Any = "he" if chance.random() < 0.6 else None
    setting = Setting(pronouns=pronouns, is_postseason=chance.random() < 0.15, round="Finals")
    return dataclasses.replace(
        game, date=game.date if chance.random() < 0.6 else None, history=history, setting=setting
    )


def _with_teams(game: Any, stats: Any) -> Any:
    home, visitors = (dataclasses.replace(x, stats=stats(x)) for x in (game.home, game.visitors))
    return dataclasses.replace(game, home=home, visitors=visitors)


def _basketball(game: BasketballGame, chance: random.Random) -> BasketballGame:
    is_overtime = sum(game.winner.stats[x] for x in QUARTERS) < game.winner.stats["PTS"]
    if is_overtime and chance.random() < 0.6:
        game = dataclasses.replace(game, overtimes=chance.choice([2, 2, 3, 3, 4, 5, 6]))
    if chance.random() < 0.2:
        game = _with_teams(game, _in_halves)
    if chance.random() < 0.1:  # Other leagues score less, and some games more.
        players = [
            dataclasses.replace(x, stats={**x.stats, "PTS": x.stats["PTS"] + chance.randint(0, 30)})
            if x.stats.get("PTS", 0) > 20
            else x
            for x in game.players
        ]
        return dataclasses.replace(game, players=tuple(players))
    return (
        dataclasses.replace(game, baskets=tuple(_baskets(game, chance)))
        if chance.random() < 0.6
        else game
    )


def _in_halves(team: Team) -> dict[str, int]:
    points = [team.stats[x] for x in QUARTERS]
    others = {x: y for x, y in team.stats.items() if x not in QUARTERS}
    return others | dict(zip(HALVES, (sum(points[:2]), sum(points[2:])), strict=True))


def _baskets(game: BasketballGame, chance: random.Random) -> Iterator[Basket]:
    """Deals each period's points out as baskets, in a random order."""
    columns = HALVES if HALVES[0] in game.home.stats else QUARTERS
    totals = {x.home: [x.stats[y] for y in columns] for x in game.teams}
    for team in game.teams:
        totals[team.home].append(team.stats["PTS"] - sum(totals[team.home]))
    score = {True: 0, False: 0}
    for period in range(len(columns) + 1):
        shots = []
        for team in game.teams:
            left, scorers = totals[team.home][period], [x.label for x in game.roster(team)[:6]]
            while left > 0:
                left -= (points := min(left, chance.choice([1, 2, 2, 2, 3])))
                shots.append((team.home, chance.choice(scorers), points))
        chance.shuffle(shots)
        for at, (home, scorer, points) in enumerate(shots, 1):
            score[home] += points
            seconds = round(700 * (1 - at / len(shots)) ** 2.5 + chance.random() * 5, 1)
            yield Basket(period + 1, seconds, home, scorer, points, (score[True], score[False]))


def _baseball(game: Ballgame, chance: random.Random) -> Ballgame:
    luck, winners = chance.random(), [x for x in game.players if game.won(x) and x.played]
    if not game.loser.stats[game.SCORE] and luck < 0.8:
        return _shutout(game, chance)
    if luck < 0.06:
        batter = max(winners, key=lambda x: x.stats.get("h", 0))
        cycle = dataclasses.replace(batter, stats={**batter.stats, "h": 4, "d": 1, "t": 1, "hr": 1})
        return dataclasses.replace(
            game, players=tuple(cycle if x is batter else x for x in game.players)
        )
    if luck < 0.2:
        return _with_odd_plays(game, chance)
    if luck > 0.9 and game.innings == 9:
        innings = chance.randint(5, 8)
        halves = tuple(half for half in game.halves if half.inning <= innings)
        return dataclasses.replace(game, innings=innings, halves=halves)
    return game


def _with_odd_plays(game: Ballgame, chance: random.Random) -> Ballgame:
    """Returns the game with its singles that scored one run turned into rarer plays."""
    events = (
        "Wild Pitch",
        "Passed Ball",
        "Field Error",
        "Hit By Pitch",
        "Grounded Into Dp",
        "Walk",
    )

    def odd(play: Play) -> Play:
        is_plain = play.event == "Single" and play.runs == 1
        return dataclasses.replace(play, event=chance.choice(events)) if is_plain else play

    halves = (dataclasses.replace(x, plays=tuple(map(odd, x.plays))) for x in game.halves)
    return dataclasses.replace(game, halves=tuple(halves))


def _shutout(game: Ballgame, chance: random.Random) -> Ballgame:
    kind = chance.choice(["perfect", "alone", "shared", "hit"])
    hits = chance.randint(1, 8) * (kind == "hit")
    players, halves = [], list[Half]()
    for player in game.players:
        if not (player.pitched and game.won(player)):
            players.append(player)
        elif kind == "shared":
            players.append(dataclasses.replace(player, stats={**player.stats, "p_h": 0}))
        elif player.label in game.starters:
            line = {"p_ip1": 9, "p_ip2": 0, "p_h": hits, "p_so": chance.randint(4, 15)}
            line["p_bb"] = 0 if kind == "perfect" else chance.randint(1, 5)
            players.append(dataclasses.replace(player, stats={**player.stats, **line}))
    for half in game.halves:
        outs = (
            dataclasses.replace(half.plays[0], event="Groundout", outs=n, bases=((), (), ()))
            for n in (1, 2, 3)
        )
        halves.append(
            half if half.home == game.winner.home else dataclasses.replace(half, plays=tuple(outs))
        )
    hitless = _with_teams(
        game, lambda x: {**x.stats, **({} if game.won(x) else {"team_hits": hits})}
    )
    return dataclasses.replace(hitless, players=tuple(players), halves=tuple(halves))
