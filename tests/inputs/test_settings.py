"""Where, when and for what a game was played, as each feed says it."""

import datetime
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import d2t_jax
from d2t_jax import InputError, InputWarning
from d2t_jax.data.games.game import Series
from d2t_jax.data.games.regions import local_day
from d2t_jax.sports.basketball.verbalise import verbalise
from tests import made_up
from tests import made_up_feeds as feeds

pytestmark = pytest.mark.filterwarnings("error::d2t_jax.InputWarning")
COLLEGE = "mens-college-basketball"


def espn(slug="nba", *, stage=2, note="", **fields):
    """Returns a game that the home team won, with further fields of its competition."""
    summary = feeds.espn_baseball() if slug == "mlb" else feeds.espn_basketball(slug, plays=False)
    summary["header"] |= {"season": {"type": stage}, "gameNote": note}
    summary["header"]["competitions"][0] |= fields
    return summary


def competitors(summary):
    return summary["header"]["competitions"][0]["competitors"]


def playoff(home_wins, visitor_wins, best_of=7):
    sides = [{"id": "Herons", "wins": home_wins}, {"id": "Foxes", "wins": visitor_wins}]
    return [{"type": "playoff", "totalCompetitions": best_of, "competitors": sides}]


def mlb(kind="R", *, sport=1, record=(30, 29), **fields):
    """Returns a game that the home team won. The visitors' record mirrors its own."""
    feed = feeds.mlb_feed()
    feed["gameData"]["game"] = {"type": kind, **fields}
    for side, (wins, losses) in (("home", record), ("away", record[::-1])):
        feed["gameData"]["teams"][side] |= {
            "sport": {"id": sport},
            "league": {"name": "National League"},
            "record": {"wins": wins, "losses": losses},
            "venue": {"id": 1},
            "springVenue": {"id": 2},
        }
    return feed


def verdicts(game, text):
    return {claim.text: claim.verdict for claim in d2t_jax.check([game], [text])[0]}


@pytest.mark.parametrize(
    ("start", "address", "day"),
    [
        ("2026-01-17T00:30Z", {"state": "FL"}, "Friday"),
        ("2026-01-17T03:30Z", {"state": "California"}, "Friday"),
        ("2026-01-17T17:00Z", {"state": "NY"}, "Saturday"),
        ("2026-01-17T03:00Z", {"country": "Japan"}, "Saturday"),
        ("2026-01-17T05:30Z", {"state": "TN"}, None),  # Its two zones have two days.
        ("2026-01-17T05:00Z", {"state": "NY"}, None),  # Midnight stands for an unknown time.
        ("2026-01-17T03:00Z", {"state": "WA", "country": "Australia"}, None),
        ("2026-01-17T00:30Z", {}, None),
    ],
)
def test_espns_day_is_the_venues(start, address, day, read):
    summary = espn(date=start)
    summary["gameInfo"]["venue"]["address"] |= address
    assert read(summary)[0].weekday == day


@given(st.dates(datetime.date(2005, 1, 1), datetime.date(2035, 1, 1)), st.integers(18, 27))
def test_an_afternoon_or_evening_in_texas_is_that_day(day, hours):
    midnight = datetime.datetime.combine(day, datetime.time(), datetime.UTC)
    assert local_day(midnight + datetime.timedelta(hours=hours), "Texas") == day


@pytest.mark.parametrize(
    ("slug", "stage", "note", "kind", "phrase", "title"),
    [
        ("nba", 1, "", "preseason", None, ""),
        ("mlb", 1, "", "spring training", None, ""),
        ("nba", 5, "NBA Play-In - East - 7th vs 8th", "play-in", "the play-in tournament", ""),
        ("nba", 3, "West 1st Round - Game 2", "playoffs", "Game 2 of the first round", ""),
        ("nba", 3, "NBA Finals - Game 6", "playoffs", "Game 6 of the NBA Finals", ""),
        ("mlb", 3, "ALDS - Game 1", "playoffs", "Game 1 of the AL Division Series", ""),
        ("mlb", 2, "Doubleheader - Game 2 - Makeup from May 3", "regular season", None, ""),
        ("nba", 2, "NBA Cup - Quarterfinals", "regular season",
         "the quarterfinals of the NBA Cup", ""),
        (COLLEGE, 3, "Men's Basketball Championship - East Region - Sweet 16", "tournament",
         "the Sweet 16 of the NCAA Tournament", ""),
        (COLLEGE, 3, "Men's Basketball Championship - National Championship", "tournament",
         "the final of the NCAA Tournament", "national title"),
        (COLLEGE, 3, "MEN'S BASKETBALL CHAMPIONSHIP - EAST REGION - FINAL", "tournament",
         "the NCAA Tournament", ""),
        (COLLEGE, 2, "Harbor Classic Presented by Acme - 3rd Place Game", "regular season",
         "the Harbor Classic", ""),
    ],
)  # fmt: skip
def test_espns_note_gives_the_kind_of_game(slug, stage, note, kind, phrase, title, read):
    (game,) = read(espn(slug, stage=stage, note=note))
    setting = game.setting
    assert (setting.kind, setting.phrases.get("round"), setting.title) == (kind, phrase, title)
    assert setting.is_postseason == (stage > 2)
    assert ("WINS" in game.home.stats) == (kind == "regular season")
    assert setting.doubleheader_game == (2 if "Doubleheader" in note else None)


@pytest.mark.parametrize(
    ("note", "wins", "series", "title"),
    [
        ("NBA Finals - Game 6", (4, 2), Series(4, 2, 7), "NBA title"),
        ("East Finals - Game 4", (4, 0), Series(4, 0, 7), "Eastern Conference title"),
        ("NBA Finals - Game 5", (3, 2), Series(3, 2, 7), ""),
        ("NBA Finals - Game 2", (4, 2), None, ""),  # It was saved after the series.
    ],
)
def test_espns_series_is_the_one_after_that_game(note, wins, series, title, read):
    setting = read(espn(stage=3, note=note, series=playoff(*wins)))[0].setting
    assert (setting.series, setting.title) == (series, title)


def test_a_college_has_a_school_a_rank_and_a_conference_record(read):
    conference = {"conferenceCompetition": True, "groups": {"shortName": "Big Bay"}}
    summary = espn("womens-college-basketball", **conference)
    for side, rank in zip(competitors(summary), (1, 99), strict=True):
        side["rank"] = rank
        side["record"].append({"type": "vsconf", "summary": "7-2"})
    (game,) = read(summary)
    assert (game.home.school, game.home.rank, game.visitors.rank) == ("Port Avalon", 1, None)
    assert (game.setting.conference, game.home.conference_record) == ("Big Bay", (7, 2))
    assert game.setting.pronouns == "she"
    summary["header"]["gameNote"] = "BIG BAY WOMEN'S CHAMPIONSHIP - FINAL AT ORRIN NY"
    (game,) = read(summary)
    assert (game.setting.title, game.home.conference_record) == ("Big Bay tournament title", None)
    summary["header"]["season"]["type"] = 3
    assert read(summary)[0].home.rank is None  # It may be a seed.


@pytest.mark.parametrize(
    ("game_id", "kind", "phrase", "title"),
    [
        ("0012500001", "preseason", None, ""),
        ("0052500101", "play-in", "the play-in tournament", ""),
        ("0042500214", "playoffs", "Game 4 of the conference semifinals", ""),
        ("0042500407", "playoffs", "Game 7 of the NBA Finals", "NBA title"),
        ("0062500001", "tournament", "the final of the NBA Cup", "NBA Cup title"),
    ],
)
def test_an_nba_id_gives_the_kind_of_game(game_id, kind, phrase, title, read):
    box = feeds.nba_v3()
    box["boxScoreTraditional"]["gameId"] = game_id
    setting = read(box)[0].setting
    assert (setting.kind, setting.phrases.get("round"), setting.title) == (kind, phrase, title)
    assert setting.is_postseason == (kind in ("play-in", "playoffs"))


def test_an_empty_version_2_names_version_3(read):
    box = feeds.nba_v2()
    for result in box["resultSets"]:
        result["rowSet"] = []
    with pytest.raises(InputError, match="save boxscoretraditionalv3 instead"):
        read(box)


@pytest.mark.parametrize(
    ("code", "sport", "record", "kind", "phrase", "title"),
    [
        ("W", 1, (4, 3), "playoffs", "Game 7 of the World Series", "World Series"),
        ("L", 1, (4, 1), "playoffs", "Game 5 of the NL Championship Series",
         "National League pennant"),
        ("D", 1, (1, 2), "playoffs", "Game 3 of the NL Division Series", ""),
        ("W", 1, (30, 29), "playoffs", "the World Series", ""),
        ("D", 51, (4, 1), "tournament", None, ""),
        ("W", 11, (2, 0), "playoffs", None, ""),
        ("S", 1, (4, 1), "spring training", None, ""),
        ("A", 1, (1, 0), "all-star", "the All-Star Game", ""),
    ],
)  # fmt: skip
def test_only_the_major_leagues_have_their_rounds(code, sport, record, kind, phrase, title, read):
    (game,) = read(mlb(code, sport=sport, record=record))
    setting = game.setting
    assert (setting.kind, setting.phrases.get("round"), setting.title) == (kind, phrase, title)
    assert "WINS" not in game.home.stats


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("the Division Series", "supported"),
        ("Game 3 of the National League Division Series", "supported"),
        ("Game 2 of the Division Series", "contradicted"),
        ("the World Series", "contradicted"),
    ],
)
def test_a_round_may_be_named_in_part(words, verdict, read):
    (game,) = read(mlb("D", record=(1, 2)))
    assert verdicts(game, f"The Pike beat the Gulls 5-4 in {words}.")[words] == verdict


def test_a_doubleheader_has_its_games_numbered(read):
    assert read(mlb(doubleHeader="S", gameNumber=2))[0].setting.doubleheader_game == 2
    assert read(mlb(doubleHeader="N", gameNumber=1))[0].setting.doubleheader_game is None


@pytest.mark.parametrize(
    ("kind", "park", "verdict"),
    [("R", 1, "supported"), ("S", 2, "supported"), ("R", 3, "unsupported")],
)
def test_a_game_in_another_park_has_no_host(kind, park, verdict, read):
    feed = mlb(kind)
    feed["gameData"]["venue"] = {"id": park, "location": {"city": "Orrin", "country": "Japan"}}
    (game,) = read(feed)
    assert (game.setting.place, game.setting.region) == ("Orrin", "Japan")
    assert verdicts(game, "The Pike beat the Gulls 5-4 at home.")["at home"] == verdict


def test_a_forfeit_is_read_if_the_leader_was_awarded_it(read):
    feed = mlb()
    feed["gameData"]["status"] |= {"codedGameState": "R", "detailedState": "Forfeit"}
    with pytest.warns(InputWarning, match="forfeited"):
        (game,) = read(feed)
    assert game.setting.is_forfeit and game.doubts[0].startswith("The game was forfeited")
    feed["liveData"]["decisions"] = {}
    with pytest.raises(InputError, match="was forfeited, and no box score shows the result"):
        read(feed)


def test_a_forfeit_that_was_never_played_is_named(read):
    summary = espn(COLLEGE, status={"type": {"completed": False, "description": "Forfeit"}})
    del summary["boxscore"]
    with pytest.raises(InputError, match="was forfeited"):
        read(summary)


@pytest.mark.parametrize(("day", "series"), [("04_18_26", Series(1, 0, 7)), ("10_21_25", None)])
def test_rotowires_playoff_records_are_a_series(day, series, read):
    record = json.loads(json.dumps(made_up.example_record())) | {"day": day}
    record["home_line"] |= {"TEAM-WINS": "1", "TEAM-LOSSES": "0"}
    record["vis_line"] |= {"TEAM-WINS": "0", "TEAM-LOSSES": "1"}
    (game,) = read(record)
    assert (game.setting.series, "WINS" in game.home.stats) == (series, series is None)
    assert "<WINS-LOSSES> 0 1" in verbalise(game, game.visitors, for_planner=False)
