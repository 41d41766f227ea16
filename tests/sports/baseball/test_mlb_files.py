import contextlib
import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax import InputError, read
from d2t_jax.sports.baseball.files.mlb import parse_game
from tests import made_up, made_up_mlb

RECORD = made_up_mlb.example_record()


def changed(path, value):
    record = place = copy.deepcopy(RECORD)
    for key in path[:-1]:
        place = place.setdefault(key, {}) if isinstance(place, dict) else place[key]
    place[path[-1]] = value
    return record


def test_the_example(ballgame):
    assert read(made_up_mlb.EXAMPLE) == [ballgame]
    assert (ballgame.winner.label, ballgame.weekday) == ("Pike", "Friday")
    assert ballgame.labels[-2:] == ["8-B", "9-T"]  # The winners did not bat in the ninth.
    scores = [play.score for play in ballgame.events["6-B"].plays]
    assert (scores[0], scores[-1]) == ((2, 4), (5, 4))


def test_the_corpus_form_of_strings_and_padding_gives_the_same_game(ballgame):
    record = copy.deepcopy(RECORD)
    for column, cells in record["box_score"].items():
        record["box_score"][column] = {str(n): str(cells.get(str(n), "N/A")) for n in range(92)}
    for inning in record["play_by_play"].values():
        for play in inning["top"] + inning["bottom"]:
            play |= {"o": str(play["o"]), "b1": ["N/A"], "b2": ["N/A"]}
    record["home_line"]["innings"] = {"inn9": "x"}
    assert parse_game(record | {"summary": record["summary"].split()}) == ballgame


def test_nulls_and_capitals_in_keys_give_the_same_game(ballgame):
    record = copy.deepcopy(RECORD)
    record["box_score"].setdefault("p_hld", None)
    record["play_by_play"] = {
        inning: {
            half.title(): [{"scorers": None, "b3": None} | play for play in plays] or None
            for half, plays in halves.items()
        }
        for inning, halves in record["play_by_play"].items()
    }
    assert parse_game(record) == ballgame


def test_plays_under_another_key_are_not_dropped():
    with pytest.raises(InputError, match=r"play_by_play\.1: .* top and bottom, not 'bot\'"):
        parse_game(changed(("play_by_play", "1", "bot"), []))


def test_the_corpus_short_names_are_spelled_out():
    record = made_up.renamed(RECORD, Lake_Verity="NY Pike", Gulls="D-backs")
    game = parse_game(record)
    assert (game.home.city, game.visitors.label) == ("New York", "Diamondbacks")
    assert made_up.plan_of(game, "The D-backs lost in New York.") == (("Diamondbacks", "Pike"),)


@pytest.mark.parametrize(
    ("column", "cell", "expected"),
    [
        ("avg", 0.25, ".250"),
        ("avg", ".219", ".219"),
        ("p_era", 3.1, "3.10"),
        ("p_era", "-.--", None),
    ],
)
def test_rates(column, cell, expected):
    assert (
        parse_game(changed(("box_score", column, "0"), cell)).players[0].rates.get(column)
        == expected
    )


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("home_line", "team_runs"), 4, "home_line.team_runs: both teams have 4"),
        (("box_score", "team", "3"), "Owls", "box_score.team.3: 'Owls' is neither team"),
        (("box_score", "full_name", "3"), "N/A", "box_score.full_name.3: missing"),
        (("box_score", "h", "3"), "two", "box_score.h.3: should be a valid integer"),
        (("box_score", "p_ip2", "9"), "4/3", "box_score.p_ip2.9"),
        (("play_by_play", "1", "top", 0, "event"), None, "play_by_play.1.top.0.event"),
        (("play_by_play", "99"), {}, "play_by_play.99"),
    ],
)
def test_a_fault_is_named(path, value, message):
    with pytest.raises(InputError, match=f"game: field {message}"):
        parse_game(changed(path, value))


def test_a_game_without_its_plays_is_still_taken_for_baseball(tmp_path):
    record = {key: value for key, value in RECORD.items() if key != "play_by_play"}
    with pytest.raises(InputError, match="game 1: field play_by_play: missing"):
        read(made_up.write_json(tmp_path / "game.json", record))


@given(
    st.sampled_from(
        [("box_score", c, "9") for c in RECORD["box_score"]]
        + [("play_by_play", "1", "top", 3, key) for key in ("batter", "runs", "scorers", "o")]
    ),
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.lists(st.text()),
)
def test_any_cell_gives_a_game_or_a_message(path, value):
    with contextlib.suppress(InputError):
        assert parse_game(changed(path, value)).winner.label == "Pike"


def test_a_long_list_on_one_line_is_read_in_pieces(ballgame, tmp_path):
    (path := tmp_path / "games.json").write_text(text := json.dumps([RECORD] * 120))
    assert len(text) > 1 << 20
    assert read(path) == [ballgame] * 120
    path.write_text(text[:-1] + " x]")
    with pytest.raises(InputError, match=f"line 1, column {len(text) + 1}: not valid JSON"):
        read(path)
