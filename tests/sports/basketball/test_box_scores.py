import contextlib
import datetime
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax import Game, InputError, Table, check, load, read
from d2t_jax.data.games.fields import parse_date
from d2t_jax.data.games.team_names import city_and_name
from tests.made_up import EXAMPLE

CLEAN = """Player,Team,MIN,FGM,FGA,REB,PTS
Ada Quill,Orrin Owls,34,7,12,5,16
Bo Dončić,Orrin Owls,20,1,4,2,3
Cy Vane Jr.,Orrin Owls,,,,,
Di O'Neal,Saltmere Gulls,30,6,9,11,14
"""


@pytest.fixture(scope="module")
def parse(tmp_path_factory):
    path = tmp_path_factory.mktemp("csv") / "box.csv"

    def run(text, **options):
        path.write_bytes(text.encode())
        return read(path, **options)

    return run


def with_column(header, *values):
    lines = zip(CLEAN.splitlines(), (header, *values), strict=True)
    return "\n".join(f"{line},{value}" for line, value in lines)


def test_the_example_is_the_json_game(game):
    (own,) = read(EXAMPLE.with_name("nba_box_score.csv"))
    assert (own.date, own.title, own.labels) == (game.date, game.title, game.labels)
    for ours, theirs in zip(own.entities.values(), game.entities.values(), strict=True):
        assert ours.home == theirs.home and ours.stats.items() <= theirs.stats.items()
    assert own.home.stats.keys() >= {"PTS", "REB", "AST", "TOV", "FG_PCT", "WINS"}


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", " ; ").replace("; 34 ;", "; 33,6 ;"),
        "Owls and Gulls\n\n" + CLEAN.replace("\nDi", "\n,,,,,,\nDi"),
        CLEAN.replace("Player,Team,MIN", "NAME,tm,mp").replace("REB", "TRB"),
        CLEAN.replace(",34,", ",34:12,").replace(",20,", ",19:45:00,").replace(",16", ",16.0"),
        CLEAN.replace("FGM,FGA", "FG,FG%").replace("7,12", "7-12,.583")
        .replace("1,4", "1/4,25%").replace("6,9", "6 of 9,"),
        CLEAN.replace(",,,,,", ",Did Not Play"),
        CLEAN.replace(",,,,,", ",0:00,0,0,0,0"),
        CLEAN.replace(",,,,,", ",DNP - Coach's Decision,-,-,-,-"),
        CLEAN.replace("\nDi", "\nTeam Totals,,240,8,16,7,19\nPlayer,Team,MIN,FGM,FGA,REB,PTS\nDi"),
        CLEAN.replace("Ada Quill", '"Quill, Ada"').replace("ić,Orrin Owls", "ić,ORRIN OWLS"),
        CLEAN + ",Total,84,14,25,18,33",
        with_column("Pos", "G", "F", "C", "G"),
        CLEAN.replace(",34,", ",34.000000:12,").replace(",20,", ",PT19M45.00S,"),
        CLEAN.replace("ić,Orrin Owls", "ić,").replace("Jr.,Orrin Owls", "Jr.,"),
        CLEAN.replace("\nDi", "\n,,,50.0%,,,\nDi") + ",Source: the league",
        re.sub(r",(Orrin Owls|Saltmere Gulls),", ",,", CLEAN)
        .replace("Ada", ",Orrin Owls\nAda").replace("Di O", ",Saltmere Gulls\nDi O"),
        CLEAN.replace("Quill", "Quill *").replace("Team", "School"),
        re.sub(r"(?m)^(\w+) ", r"\1,", CLEAN).replace("Player", "firstName,familyName"),
        re.sub(r"(?m)^(\w+) ", r"\1,", CLEAN).replace("Player", "Name,Surname"),
        with_column("Last name", "Quill", "Dončić", "Vane", "O'Neal"),
    ],
)  # fmt: skip
def test_a_file_saved_another_way_gives_the_same_game(text, parse):
    assert parse(text) == parse(CLEAN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("7,12", "13,12"), "line 2: field FGM: 13 made of 12 .* impossible"),
        (CLEAN.replace(",14", ",19"), "tied final is impossible"),
        (CLEAN.replace("7,12", "12-Jul,12"), "line 2: field FGM: .*format the column as text"),
        (CLEAN.replace(",16", ","), "line 2: field PTS: empty, but Ada Quill played"),
        (CLEAN.replace(",5,16", ",16"), "line 2: has 6 fields, and the header 7"),
        (CLEAN + "Totals,,,,,,15", "line 6: field PTS: 15, but the players have 14"),
        (CLEAN + "Ed Ash,Pike,1,1,1,1,2", "field Team: a game has two teams, not 3"),
        (CLEAN.replace("Saltmere Gulls", ""), "line 5: field Team: empty"),
        (CLEAN.replace("Ada Quill", ""), "line 2: field Player: empty"),
        (CLEAN.replace("PTS", "+/-"), "line 1: field PTS: missing"),
        (with_column("TRB", 1, 2, "", 3), "field TRB: means the same as REB"),
        (with_column("Home", "yes", "yes", "", "yes"), "field Home: the same for both"),
        (with_column("Date", "01/02/2026", "", "", ""), "ambiguous.*2026-01-02 or 2026-02-01"),
    ],
)
def test_a_fault_is_named(text, message, parse):
    with pytest.raises(InputError, match=message):
        parse(text)


def test_team_lines_are_summed_and_a_team_row_adds_its_rebounds(parse):
    assert parse(CLEAN)[0].winner.stats == {"PTS": 19, "REB": 7, "FG_PCT": 50}
    assert parse(CLEAN + "TEAM,Orrin Owls,,,,4,")[0].winner.stats["REB"] == 11


@pytest.mark.parametrize(
    "values", [("H", "H", "H", "A"), ("", "", "", "@"), ("Orrin Owls",) * 4, (1, 1, 1, 0)]
)
def test_the_home_side(values, parse):
    assert parse(with_column("Home", *values))[0].title == "Gulls at Owls"


def test_a_surname_is_no_heading(parse):
    text = "First name,Last name,Team,REB,PTS\nAda,Bench,Owls,1,4\nBo,Vane,Gulls,3,2"
    assert [player.name for player in parse(text)[0].players] == ["Ada Bench", "Bo Vane"]


def test_a_city_stands_for_a_code(parse):
    text = with_column("City", *["Orrin"] * 3, "Saltmere").replace("Orrin Owls", "ORR")
    assert parse(text)[0].labels[:2] == ["Gulls", "Orrin"]


def test_several_games_and_rows_as_tables(parse):
    two = with_column("Game", *"aaaa") + with_column("", *"bbbb").partition("PTS,")[2]
    assert parse(two) == parse(CLEAN) * 2
    assert isinstance(parse(CLEAN, columns=["Player", "PTS"])[0], Table)


def test_what_is_not_given_is_neither_written_nor_judged(parse):
    games = parse(CLEAN.replace("Saltmere Gulls", "New Saltmere"))
    opening = load("template").generate(games)[0].text.partition(".")[0]
    assert opening == "The Orrin Owls defeated New Saltmere 19-14"
    text = "The Owls won at home on Friday. The Owls out-rebounded New Saltmere 19-14."
    verdicts = {x.text: x.verdict for x in check(games, [text])[0]}
    assert verdicts["at home"] == verdicts["Friday"] == "unsupported"
    games = parse(CLEAN.replace("REB", "Other"))
    claims = check(games, ["The Owls out-rebounded the Gulls 19-14."])[0]
    assert {x.verdict for x in claims if "19" in x.text} == {"unsupported"}


@pytest.mark.parametrize(
    ("team", "parts"),
    [
        ("Port Avalon Trail Blazers", ("Port Avalon", "Trail Blazers")),
        ("Orrin Heat", ("Orrin", "Heat")),
        ("Granite Falls", ("", "Granite Falls")),
        ("The Owls", ("", "Owls")),
        ("GFS", ("", "GFS")),
    ],
)
def test_a_city_is_taken_only_from_before_a_nickname(team, parts):
    assert city_and_name(team) == parts


@given(
    day=st.dates(datetime.date(2000, 1, 1), datetime.date(2040, 1, 1)),
    form=st.sampled_from(
        [
            "%Y-%m-%d",
            "%Y/%m/%d 19:30",
            "%Y%m%d",
            "%d.%m.%Y",
            "%a, %b %d, %Y",
            "%d %B %Y",
            "%m_%d_%y",
        ]
    ),
)
def test_dates_in_any_clear_spelling(day, form):
    assert parse_date(day.strftime(form)) == day


@pytest.mark.parametrize("text", ["January 16", "2026", "March 2026", "soon", "9" * 50])
def test_a_date_needs_all_its_parts(text):
    with pytest.raises(ValueError, match="with its year"):
        parse_date(text)


@given(st.data())
def test_any_cell_gives_games_or_a_message(parse, data):
    lines = EXAMPLE.with_name("nba_box_score.csv").read_text(encoding="utf-8").splitlines()
    rows = [line.split(",") for line in lines]
    words = st.sampled_from(["", "Totals", "Team", "DNP", "Reserves", "0", "1-0", ",", "٣"])
    for _ in range(data.draw(st.integers(1, 3))):
        row = data.draw(st.sampled_from(rows[1:]))
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(words | st.text(max_size=8))
    with contextlib.suppress(InputError):
        games = parse("\n".join(map(",".join, rows)))
        assert all(
            isinstance(x, Game) and x.winner.stats["PTS"] > x.loser.stats["PTS"] for x in games
        )
