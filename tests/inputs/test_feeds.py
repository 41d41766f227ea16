"""Saved responses of ESPN, NBA Stats and the MLB Stats API."""

import copy
import gzip
import json

import pytest

import d2t_jax
from d2t_jax import InputError, InputWarning
from d2t_jax.sports.baseball import course
from tests import made_up_feeds as feeds
from tests.made_up import EXAMPLE

pytestmark = pytest.mark.filterwarnings("error::d2t_jax.InputWarning")


def verdicts(game, text):
    return {claim.text: claim.verdict for claim in d2t_jax.check([game], [text])[0]}


def competition(summary):
    return summary["header"]["competitions"][0]


@pytest.mark.parametrize(
    "make", [feeds.espn_basketball, feeds.nba_v2, feeds.nba_v3, feeds.nba_live]
)
def test_a_basketball_feed_gives_the_game_that_it_was_made_from(make, read, game):
    (found,) = read(make())
    assert [(x.full_name, x.stats["PTS"]) for x in found.teams] == [
        ("Port Avalon Herons", 118),
        ("Granite Falls Foxes", 107),
    ]
    assert found.home.stats["REB"] == sum(x.stats.get("REB", 0) for x in game.roster(game.home))
    for player in game.players:
        own = found.entities[player.name]
        assert (own.home, own.played, bool(own.position)) == (
            player.home,
            player.played,
            bool(player.position),
        )
        assert all(own.stats.get(x) == player.stats.get(x) for x in ("MIN", "PTS", "FG3A", "REB"))


@pytest.mark.parametrize("make", [feeds.espn_baseball, feeds.mlb_feed])
def test_a_baseball_feed_gives_the_game_that_it_was_made_from(make, read, ballgame):
    (found,) = read(make())

    def plays(game):
        fields = ("event", "batter", "pitcher", "scorers", "runs", "rbi", "outs", "score")
        return [(x.label, *(getattr(y, z) for z in fields)) for x in game.halves for y in x.plays]

    assert plays(found) == plays(ballgame)
    assert [x.full_name for x in found.teams] == ["Lake Verity Pike", "Saltmere Gulls"]
    assert (set(found.starters), found.innings) == (set(ballgame.starters), 9)
    text = "Thorncastle (3-5) allowed four runs in six innings for the win. Galloway got the save."
    assert set(verdicts(found, text).values()) == {"supported"}


@pytest.mark.parametrize("name", feeds.FEEDS)
def test_a_gzipped_feed_is_written_checked_and_shown(name, d2t, tmp_path):
    (path := tmp_path / "response").write_bytes(
        gzip.compress(json.dumps(feeds.FEEDS[name]()).encode())
    )
    text = d2t("generate", path, "--model=template").stdout
    assert "118-107" in text or "5-4" in text
    (tmp_path / "text").write_text(text)
    assert " 0 contradicted, 0 unsupported" in d2t("check", path, tmp_path / "text").stdout
    assert d2t("report", path, tmp_path / "text", "--out", tmp_path / "page.html").exit_code == 0


def test_the_readmes_feed_is_the_example_game():
    (game,) = d2t_jax.read(EXAMPLE.with_name("espn_summary.json"))
    assert (game.title, game.baskets[-1].score) == ("Foxes at Herons", (118, 107))


@pytest.mark.parametrize(
    ("make", "day", "host"),
    [
        (feeds.espn_basketball, None, True),
        (feeds.nba_v2, None, False),
        (feeds.nba_v3, None, True),
        (feeds.nba_live, "Friday", True),
        (feeds.espn_baseball, None, True),
        (feeds.mlb_feed, "Friday", True),
    ],
)
def test_only_a_known_local_date_is_a_day_and_only_a_marked_side_is_a_host(make, day, host, read):
    (game,) = read(make())
    assert (game.weekday, game.sides_known) == (day, host)


def test_a_neutral_site_has_no_host_and_a_playoff_game_no_records(read):
    summary = feeds.espn_basketball("wnba")
    assert read(summary)[0].home.stats["WINS"] == 27
    competition(summary)["neutralSite"] = True
    summary["header"] |= {"season": {"type": 3}, "gameNote": "Finals - Game 2"}
    (game,) = read(summary)
    assert not game.sides_known and "WINS" not in game.home.stats
    setting = game.setting
    assert (setting.league, setting.pronouns, setting.round) == ("WNBA", "she", "finals")
    assert read(feeds.nba_live())[0].setting.round == "conference finals"
    series = feeds.mlb_feed()
    series["gameData"]["game"]["type"] = "W"
    assert "WINS" not in read(series)[0].home.stats


def test_college_men_play_halves(read):
    (game,) = read(feeds.espn_basketball("mens-college-basketball"))
    assert game.overtimes == 0
    assert verdicts(game, "The Herons led 58-52 at halftime.")["58"] == "supported"
    assert (
        verdicts(game, "The Herons scored 58 points in the first quarter.")["58"] == "unsupported"
    )


def test_a_sides_minutes_show_overtime(read):
    box = feeds.nba_v2()
    assert verdicts(read(box)[0], "The Herons won in overtime.")["overtime"] == "contradicted"
    for row in box["resultSets"][1]["rowSet"]:
        row[4] = "290:00"
    (game,) = read(box)
    assert (
        game.overtimes == 2
        and verdicts(game, "The Herons won in overtime.")["overtime"] == "supported"
    )


def _unfinished():
    espn, v2, v3, live, _, mlb = (make() for make in feeds.FEEDS.values())
    competition(espn)["status"]["type"] = {"completed": False, "description": "Scheduled"}
    del espn["boxscore"]
    v2["resultSets"][1]["rowSet"] = []
    v3["boxScoreTraditional"]["homeTeam"]["statistics"]["minutes"] = "180:00"
    live["game"] |= {"gameStatus": 2, "gameStatusText": "Q4 1:12"}
    postponed = copy.deepcopy(mlb)
    mlb["gameData"]["status"] = {"abstractGameState": "Live", "codedGameState": "I"}
    postponed["gameData"]["status"] |= {"codedGameState": "D", "detailedState": "Postponed"}
    return [espn, v2, v3, live, mlb, postponed]


@pytest.mark.parametrize("at", range(6))
def test_a_game_that_is_not_final_is_refused_as_such(at, read):
    with pytest.raises(InputError, match="game 1: the game is not final"):
        read(_unfinished()[at])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (feeds.espn_basketball, "128 points, but its totals row has 118"),
        (feeds.espn_baseball, "15 runs, but its batters have 5"),
    ],
)
def test_a_score_that_the_rest_contradicts_is_refused(make, message, read):
    summary = make()
    home = competition(summary)["competitors"][0]
    home["score"] = str(int(home["score"]) + 10)
    with pytest.raises(InputError, match=message):
        read(summary)


@pytest.mark.parametrize("make", [feeds.espn_basketball, feeds.espn_baseball])
def test_plays_that_do_not_reach_the_score_are_not_used(make, read):
    summary = make()
    del summary["plays"][20:]
    with pytest.warns(InputWarning, match="plays do not add up"):
        (game,) = read(summary)
    assert not getattr(game, "baskets", ()) and not getattr(game, "halves", ())


def test_a_wild_pitch_during_a_turn_is_a_play_of_its_own(read):
    feed = feeds.mlb_feed()
    turn = next(x for x in feed["liveData"]["plays"]["allPlays"] if len(x["runners"]) == 2)
    turn["runners"][0]["details"] |= {"event": None, "eventType": "wild_pitch", "playIndex": 0}
    turn["playEvents"][0] = {"details": {"eventType": "runner_placed"}}
    half = read(feed)[0].halves[0]
    assert half.has_runner
    assert [(x.event, x.runs) for x in half.plays if x.runs] == [("Wild Pitch", 1), ("Single", 1)]


@pytest.mark.parametrize(
    ("text", "event", "outs"),
    [
        ("Oakes reached on infield single to second, Crane to third.", "single", 1),
        ("Oakes grounded into double play, shortstop to second to first.", "double play", 1),
        ("Oakes safe at first on throwing error by third baseman Birchby.", "error", 1),
        ("Oakes hit sacrifice fly to center.", "sacrifice fly", 1),
        ("Crane to second on wild pitch by Merriwell.", "wild pitch", 0),
        ("Crane caught stealing second, catcher to shortstop.", None, 1),
    ],
)
def test_espns_sentences_give_their_events(text, event, outs, read):
    summary = feeds.espn_baseball()
    first = next(x for x in summary["plays"] if x.get("period") == {"type": "Bottom", "number": 2})
    first |= {"text": text, "outs": 1}
    moment = course.moments(read(summary)[0].events["2-B"])[0]
    assert (moment.event, moment.play.outs) == (event, outs)
    assert moment.play.erring_fielder == ("Ansel Birchby" if event == "error" else None)


def test_a_season_may_mix_services_but_not_sports(read):
    assert len(read([feeds.nba_v3(), feeds.espn_basketball()])) == 2
    with pytest.raises(
        InputError, match="game 2: is of baseball, and an earlier one of basketball"
    ):
        read([feeds.nba_v3(), feeds.espn_baseball()])
