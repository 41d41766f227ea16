"""The G League's free throws, SportSett, a game's baskets, and tables that are no game."""

import csv
import io

import pytest

import d2t_jax
from d2t_jax import InputError, InputWarning
from tests import made_up_feeds as feeds
from tests.made_up import EXAMPLE

pytestmark = pytest.mark.filterwarnings("error::d2t_jax.InputWarning")


def with_extra_points(game_id, points):
    """Returns a box score in which the home team's best free-throw shooter has more points."""
    box = feeds.nba_v3()
    box["boxScoreTraditional"]["gameId"] = game_id
    home = box["boxScoreTraditional"]["homeTeam"]
    shooter = max(home["players"], key=lambda player: player["statistics"]["freeThrowsMade"])
    for line in (home, shooter):
        line["statistics"]["points"] += points
    return box


def test_a_g_league_free_throw_is_worth_up_to_three_points(read):
    assert read(with_extra_points("2022500001", 2))[0].home.stats["PTS"] == 120
    with pytest.raises(InputError, match="the made shots come to at most"):
        read(with_extra_points("2022500001", 30))
    with pytest.raises(InputError, match="the made shots come to"):
        read(with_extra_points("0022500001", 2))


def csv_with_extra_points(players, game_id):
    text = EXAMPLE.with_name("nba_box_score.csv").read_text("utf-8")
    rows = [x for x in csv.DictReader(io.StringIO(text)) if "Total" not in x["Player"]]
    for row in [x for x in rows if x["FT"][:1] in tuple("123456789")][:players]:
        row["PTS"] = int(row["PTS"]) + 1
    writer = csv.DictWriter(out := io.StringIO(), ["Game", *rows[0]], lineterminator="\n")
    writer.writeheader()
    writer.writerows(row | {"Game": game_id} for row in rows)
    return out.getvalue()


def test_a_spreadsheet_shows_the_g_league_by_its_id_or_by_several_players(read):
    assert read(csv_with_extra_points(1, "2022500001"))[0].visitors.stats["PTS"] == 108
    assert read(csv_with_extra_points(3, "1"))[0].visitors.stats["PTS"] == 110
    with pytest.raises(InputError, match="the made shots come to"):
        read(csv_with_extra_points(1, "1"))


def test_sportsett_is_read_with_its_reference(read, game):
    (found,) = read(feeds.sportsett())
    assert (found.title, found.date, found.id) == (game.title, game.date, "GEM-made-up-0")
    assert found.summary == "The Herons won 118 - 107 ."
    for column in ("PTS", "PTS_QTR1", "PTS_QTR4", "FG_PCT", "WINS"):
        assert found.home.stats[column] == game.home.stats[column]
    assert [x.name for x in found.players if x.position] == [
        x.name for x in game.players if x.position
    ]
    (claims,) = d2t_jax.check([found], ["The Herons led 58-52 at halftime."])
    assert {claim.verdict for claim in claims} == {"supported"}


def test_baskets_are_put_in_the_clocks_order_and_give_points_by_period(read):
    summary = feeds.espn_basketball()
    (game,) = read(summary)
    summary["plays"].append(summary["plays"].pop(0))
    assert read(summary)[0].baskets == game.baskets
    star = game.roster(game.home)[0]
    assert (len(game.points_by_period(star)), sum(game.points_by_period(star))) == (4, 34)
    own = next(x for x in summary["plays"] if x["participants"][0]["athlete"]["id"] == star.name)
    own["participants"] = []
    assert read(summary)[0].points_by_period(star) is None


def test_dropped_plays_are_a_doubt(read):
    summary = feeds.espn_basketball()
    del summary["plays"][20:]
    with pytest.warns(InputWarning):
        (game,) = read(summary)
    assert game.doubts == (
        "The plays do not add up to the score of each period, and are not used.",
    )
    assert sum(game.home.periods) == 118


@pytest.mark.parametrize(
    "text",
    [
        "Name,Team,Points\nAnn Lee,Owls,18\nDi Fox,Badgers,15\n",
        "Player,Team,Goals,Assists,Points\nAnn Lee,Owls,2,1,3\nDi Fox,Badgers,1,0,1\n",
        "Player,Team,Position,Points\nAnn Lee,Owls,QB,24.5\nDi Fox,Badgers,WR,19.0\n",
    ],
)
def test_points_alone_make_no_box_score(text, read):
    assert isinstance(read(text)[0], d2t_jax.Table)


@pytest.mark.parametrize(
    ("header", "cells", "teams", "reason"),
    [
        ("GP,PTS,REB", "20,31,10", "AABB", "GP counts several games"),
        ("PTS,REB", "318,101", "AABB", "PTS is too large for one game"),
        ("PTS,REB", "15.9,5.1", "AABB", "PTS holds averages"),
        ("PTS,REB", "15,5", "ABCDE", "it has 5 teams"),
    ],
)
def test_a_seasons_figures_are_a_table(header, cells, teams, reason, read):
    rows = [
        f"Player {name},Club {team},{cells}" for name, team in zip("VWXYZ", teams, strict=False)
    ]
    with pytest.warns(InputWarning, match=f"not as a basketball box score, since {reason}"):
        assert isinstance(read("\n".join([f"Player,Team,{header}", *rows]))[0], d2t_jax.Table)
