"""The example games as each service would return them, with the traps that real feeds have."""

from d2t_jax.sports.baseball.files import mlb
from d2t_jax.sports.basketball.files.rotowire import parse_game
from tests import made_up, made_up_mlb

BASKETBALL = parse_game(made_up.example_record())
BASEBALL = mlb.parse_game(made_up_mlb.example_record())
_LONG = {
    **{"FGM": "fieldGoalsMade", "FGA": "fieldGoalsAttempted", "FG3M": "threePointersMade"},
    **{"FG3A": "threePointersAttempted", "FTM": "freeThrowsMade", "FTA": "freeThrowsAttempted"},
    **{"REB": "reboundsTotal", "AST": "assists", "STL": "steals", "BLK": "blocks"},
    **{"TO": "turnovers", "PTS": "points"},
}
_SENTENCES = {
    **{"Single": "singled to left", "Double": "doubled to center", "Walk": "walked"},
    **{"Home Run": "homered to right (401 feet)", "Strikeout": "struck out swinging"},
    **{"Groundout": "grounded out to second", "Flyout": "flied out to left"},
    **{"Pop Out": "popped out to first", "Lineout": "lined out to third"},
}


def _side(game, team):
    return [player for player in game.players if player.home == team.home]


def _totals(team):
    return {x: sum(y.stats.get(x, 0) for y in _side(BASKETBALL, team)) for x in _LONG}


def _quarters(team):
    return [team.stats[f"PTS_QTR{n}"] for n in range(1, 5)]


def _espn(game, slug, periods, groups, plays):
    competitors = [
        {
            "homeAway": "home" if team.home else "away",
            "team": {"id": team.name, "location": team.city, "name": team.name},
            "score": str(team.stats[game.SCORE]),
            "linescores": [{"displayValue": str(x)} for x in periods(team)],
            "record": [{"type": "total", "summary": "27-14" if team.home else "22-19"}],
        }
        for team in (game.home, game.visitors)
    ]
    competition = {
        "date": "2026-01-17T00:30Z",
        "neutralSite": False,
        "status": {"type": {"completed": True, "description": "Final"}},
        "competitors": competitors,
    }
    rosters = [
        {"team": {"id": x.name}, "statistics": groups(x)} for x in (game.visitors, game.home)
    ]
    return {
        "header": {"league": {"slug": slug}, "season": {"type": 2}, "competitions": [competition]},
        "boxscore": {"players": rosters},
        "gameInfo": {"venue": {"fullName": "Harbour Hall", "address": {"city": game.home.city}}},
        "plays": plays,
    }


def _athlete(player, stats, **others):
    return {"athlete": {"id": player.name, "displayName": player.name}, "stats": stats, **others}


def espn_basketball(slug="nba", *, plays=True):
    labels = ["MIN", "PTS", "FG", "3PT", "FT", "REB", "AST", "TO", "STL", "BLK", "+/-"]

    def cells(x):
        shots = [f"{x[kind + 'M']}-{x[kind + 'A']}" for kind in ("FG", "FG3", "FT")]
        return [
            str(x.get("MIN", "")),
            str(x["PTS"]),
            *shots,
            *(str(x[y]) for y in labels[5:10]),
            "",
        ]

    def groups(team):
        rows = [
            _athlete(
                x,
                cells(x.stats) if x.played else [],
                starter=bool(x.position),
                didNotPlay=not x.played,
                reason="COACH'S DECISION",
            )
            for x in _side(BASKETBALL, team)
        ]
        return [{"labels": labels, "athletes": rows, "totals": cells(_totals(team))}]

    def periods(team):
        own = _quarters(team)
        return [own[0] + own[1], own[2] + own[3]] if slug.startswith("mens") else own

    return _espn(BASKETBALL, slug, periods, groups, _baskets(periods) if plays else [])


def _baskets(periods):
    """Deals each side's made shots into its periods, the largest first while they fit."""
    plays = []
    for team in BASKETBALL.teams:
        shots = []
        for x in (x for x in _side(BASKETBALL, team) if x.played):
            made = {3: x.stats["FG3M"], 2: x.stats["FGM"] - x.stats["FG3M"], 1: x.stats["FTM"]}
            shots += [(n, value, x.name) for value, count in made.items() for n in range(count)]
        shots.sort(key=lambda shot: (shot[1] == 1, shot[0]))
        for number, total in enumerate(periods(team), 1):
            left = total
            while left:
                _, value, name = shots.pop(next(n for n, x in enumerate(shots) if x[1] <= left))
                left -= value
                minutes, seconds = divmod(20 + 560 * left // total + team.home, 60)
                plays.append(
                    {
                        "period": {"number": number},
                        "clock": {"displayValue": f"{minutes}:{seconds:02}"},
                        "scoringPlay": True,
                        "scoreValue": value,
                        "team": {"id": team.name},
                        "participants": [{"athlete": {"id": name}}],
                    }
                )
    return sorted(
        plays,
        key=lambda x: (x["period"]["number"], -int(x["clock"]["displayValue"].replace(":", ""))),
    )


def nba_v2():
    names = ["GAME_ID", "TEAM_ID", "PLAYER_NAME", "START_POSITION", "COMMENT", "MIN", *_LONG]
    teams = (BASKETBALL.visitors, BASKETBALL.home)
    players = [
        [
            *(
                "0022500001",
                team.name,
                x.name,
                x.position or "",
                "" if x.played else "DNP - Rest  ",
            ),
            f"{x.stats['MIN']}:04" if x.played else None,
            *map(x.stats.get, _LONG),
        ]
        for team in teams
        for x in _side(BASKETBALL, team)
    ]
    lines = [["0022500001", x.name, x.name, x.city, "240:00", *_totals(x).values()] for x in teams]
    headers = ["GAME_ID", "TEAM_ID", "TEAM_NAME", "TEAM_CITY", "MIN", *_LONG]
    return {
        "resultSets": [
            {"name": "PlayerStats", "headers": names, "rowSet": players},
            {"name": "TeamStats", "headers": headers, "rowSet": lines},
        ]
    }


def _nba_team(team, clock):
    players = [
        {
            "firstName": x.name.split()[0],
            "familyName": x.name.partition(" ")[2],
            "position": x.position or "",
            "statistics": {"minutes": clock(x.stats.get("MIN"))}
            | {long: x.stats.get(column, 0) for column, long in _LONG.items()},
        }
        for x in _side(BASKETBALL, team)
    ]
    totals = {"minutes": clock(240)} | {_LONG[x]: total for x, total in _totals(team).items()}
    return {"teamCity": team.city, "teamName": team.name, "players": players, "statistics": totals}


def nba_v3():
    home, away = (_nba_team(x, lambda n: f"{n}:00" if n else "") for x in BASKETBALL.teams)
    box = {"gameId": "0022500001", "homeTeam": home, "awayTeam": away}
    return {"meta": {"time": "2026-03-02T23:50:11Z"}, "boxScoreTraditional": box}


def nba_live():
    game = {"gameId": "0042500301", "gameStatus": 3, "gameTimeLocal": "2026-01-16T19:30:00-05:00"}
    for side, team in (("homeTeam", BASKETBALL.home), ("awayTeam", BASKETBALL.visitors)):
        own = game[side] = _nba_team(team, lambda n: f"PT{n or 0:02}M00.00S")
        own |= {"score": team.stats["PTS"], "periods": [{"score": x} for x in _quarters(team)]}
        rebounds = own["statistics"]["reboundsTotal"]
        own["statistics"] |= {"reboundsPersonal": rebounds, "reboundsTotal": rebounds + 9}
        for row, player in zip(own["players"], _side(BASKETBALL, team), strict=True):
            row |= {"starter": str(int(bool(player.position))), "played": str(int(player.played))}
    return {"game": game}


def sportsett():
    """Its halves hold their quarters' digits joined, and its teams have played 4 minutes."""
    renamed = {"REB": "TREB", "TO": "TOV"}

    def cells(stats):
        return {renamed.get(x, x): str(stats.get(x, 0)) for x in ("MIN", *_LONG)}

    def side(team):
        quarters = [str(points) for points in _quarters(team)]
        lines = {f"Q{n}": {"PTS": points} for n, points in enumerate(quarters, 1)}
        lines |= {"H1": {"PTS": "".join(quarters[:2])}, "game": cells(_totals(team) | {"MIN": 4})}
        rows = [
            {"name": x.name, "starter": str(bool(x.position)), "+/-": "-3", **cells(x.stats)}
            for x in _side(BASKETBALL, team)
        ]
        record = {"wins": str(team.stats["WINS"]), "losses": str(team.stats["LOSSES"])}
        names = {"name": team.name, "place": team.city}
        return names | record | {"line_score": lines, "box_score": rows}

    return {
        "sportsett_id": "1",
        "gem_id": "GEM-made-up-0",
        "game": {"day": "16", "month": "January", "year": "2026", "stadium": "Harbour Hall"},
        "teams": {"home": side(BASKETBALL.home), "vis": side(BASKETBALL.visitors)},
        "target": "The Herons won 118 - 107 .",
    }


def _innings(team):
    return [half.runs for half in BASEBALL.halves if half.home == team.home]


def _length(stats):
    return f"{stats['p_ip1']}.{stats.get('p_ip2', 0)}"


def espn_baseball():
    def groups(team):
        side = [x for x in _side(BASEBALL, team) if x.played]
        batters = [
            _athlete(x, [str(x.stats[c]) for c in ("ab", "r", "h", "rbi")])
            for x in side
            if not x.pitched
        ]
        pitchers = []
        for x in (x for x in side if x.pitched):
            record = f"{x.stats.get('p_w')}-{x.stats.get('p_l')}"
            texts = {"p_win": f"W, {record}", "p_loss": f"L, {record}, B, 2", "p_save": "S, 3"}
            notes = [
                {"type": "pitchingDecision", "text": y} for c, y in texts.items() if c in x.stats
            ]
            cells = [_length(x.stats), *(str(x.stats[c]) for c in ("p_h", "p_r", "p_so")), "88-51"]
            pitchers.append(_athlete(x, cells, notes=notes))
        return [
            {"labels": ["AB", "R", "H", "RBI"], "athletes": batters},
            {"labels": ["IP", "H", "R", "K", "PC-ST"], "athletes": pitchers},
        ]

    plays = []
    for half in BASEBALL.halves:
        period = {"type": "Bottom" if half.home else "Top", "number": half.inning}
        for play in half.plays:
            scored = " and ".join(f"{name.split()[-1]} scored" for name in play.scorers)
            text = f"{play.batter.split()[-1]} {_SENTENCES[play.event]}{scored and ', '}{scored}."
            people = [
                {"type": x, "athlete": {"id": getattr(play, x)}} for x in ("pitcher", "batter")
            ]
            result = {"period": period, "text": text, "outs": play.outs, "participants": people}
            plays += [{"type": {"type": "ball"}}, {"type": {"type": "play-result"}, **result}]
    return _espn(BASEBALL, "mlb", _innings, groups, plays)


def _person(name):
    return {"id": name, "fullName": name}


def mlb_feed():
    sides = {"home": BASEBALL.home, "away": BASEBALL.visitors}
    batting = {"ab": "atBats", "r": "runs", "h": "hits", "rbi": "rbi"}
    pitching = {"p_h": "hits", "p_r": "runs", "p_so": "strikeOuts"}
    rosters, turns = {}, []
    for side, team in sides.items():
        rows = {}
        for x in _side(BASEBALL, team):
            columns, kind = (pitching, "pitching") if x.pitched else (batting, "batting")
            stats = {name: x.stats[c] for c, name in columns.items() if c in x.stats}
            stats |= {"inningsPitched": _length(x.stats)} if x.pitched else {}
            season = {
                "pitching": {
                    "wins": x.stats.get("p_w"),
                    "losses": x.stats.get("p_l"),
                    "era": "-.--",
                }
            }
            rows[f"ID{x.name}"] = {
                "person": _person(x.name),
                "stats": {kind: stats},
                "seasonStats": season,
            }
        rosters[side] = {
            "players": rows,
            "pitchers": [x.name for x in _side(BASEBALL, team) if x.pitched],
        }
    for half in BASEBALL.halves:
        for play in half.plays:
            scorers = list(play.scorers)
            if play.event == "Home Run":
                scorers.append(play.batter)
            details = {"event": play.event, "playIndex": 1}
            turns.append(
                {
                    "result": {"event": play.event, "rbi": play.rbi},
                    "about": {
                        "inning": half.inning,
                        "halfInning": "bottom" if half.home else "top",
                    },
                    "count": {"outs": play.outs},
                    "matchup": {"batter": _person(play.batter), "pitcher": _person(play.pitcher)},
                    "playEvents": [{}, {}],
                    "runners": [
                        {"movement": {"end": "score"}, "details": details | {"runner": _person(x)}}
                        for x in scorers
                    ],
                }
            )
    innings = [
        {x: dict(zip(["runs"], _innings(y)[n:], strict=False)) for x, y in sides.items()}
        for n in range(9)
    ]
    decided = {"winner": "p_win", "loser": "p_loss", "save": "p_save"}
    return {
        "gameData": {
            "game": {"type": "R"},
            "status": {"abstractGameState": "Final", "codedGameState": "F"},
            "datetime": {"dateTime": "2026-06-13T00:10:00Z", "officialDate": "2026-06-12"},
            "teams": {
                x: {
                    "name": y.full_name,
                    "teamName": y.name,
                    "locationName": "Harbourside",
                    "record": {"wins": 30, "losses": 29},
                }
                for x, y in sides.items()
            },
        },
        "liveData": {
            "linescore": {
                "innings": innings,
                "teams": {x: {"runs": y.stats["team_runs"]} for x, y in sides.items()},
                "scheduledInnings": 9,
            },
            "boxscore": {"teams": rosters},
            "plays": {"allPlays": turns},
            "decisions": {
                name: _person(x.name)
                for name, c in decided.items()
                for x in BASEBALL.players
                if c in x.stats
            },
        },
    }


def mlb_tie():
    """A game of spring training in which the visitors' last batter homers, and it ends 5-5."""
    feed = mlb_feed()
    live, last = feed["liveData"], feed["liveData"]["plays"]["allPlays"][-1]
    feed["gameData"]["game"]["type"] = "S"
    batter, pitcher = last["matchup"]["batter"], last["matchup"]["pitcher"]
    runner = {"movement": {"end": "score"}, "details": {"event": "Home Run", "runner": batter}}
    homer = {"result": {"event": "Home Run", "rbi": 1}, "count": {"outs": 2}, "runners": [runner]}
    live["plays"]["allPlays"].insert(-1, last | homer)
    live["decisions"] = {}
    live["linescore"]["teams"]["away"]["runs"] += 1
    live["linescore"]["innings"][8]["away"]["runs"] += 1
    rosters = live["boxscore"]["teams"]
    for column in ("atBats", "runs", "hits", "rbi"):
        rosters["away"]["players"][f"ID{batter['id']}"]["stats"]["batting"][column] += 1
    for column in ("runs", "hits"):
        rosters["home"]["players"][f"ID{pitcher['id']}"]["stats"]["pitching"][column] += 1
    return feed


FEEDS = {
    x.__name__: x for x in (espn_basketball, nba_v2, nba_v3, nba_live, espn_baseball, mlb_feed)
}
