import contextlib
import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax import InputError, read
from d2t_jax.sports.basketball.files.rotowire import parse_game
from tests import made_up


def test_reads_the_official_form(game):
    assert (game.winner.name, game.loser.city, game.weekday) == (
        "Herons",
        "Granite Falls",
        "Friday",
    )
    star = game.entities["Marcus Thornquist"]
    assert (star.home, star.position, star.stats["PTS"]) == (True, "F", 34)
    assert not game.entities["Otis Vane"].played
    assert game.roster(game.visitors)[0].name == "Luka Perišić"


@pytest.mark.parametrize(
    "save",
    [
        lambda record: json.dumps(record).encode(),
        lambda record: json.dumps([record], indent=1).replace("\n", "\r\n").encode("utf-8-sig"),
        lambda record: gzip.compress(json.dumps([record]).encode()),
        lambda record: json.dumps(record, sort_keys=True).encode(),
        lambda record: (
            json.dumps(record).replace('"N/A"', "null").replace(': "34"', ": 34").encode()
        ),
        lambda record: json.dumps(record).replace("01_16_26", "2026-01-16").encode(),
        lambda record: json.dumps(record).replace("Teo Marangoz", " Teo  Marangoz ").encode(),
    ],
)
def test_a_file_saved_another_way_gives_the_same_game(save, record, game, tmp_path):
    (path := tmp_path / "game.json").write_bytes(save(record))
    assert read(path) == [game]


def test_json_lines(record, game, tmp_path):
    (path := tmp_path / "games.jsonl").write_text(f"{json.dumps(record)}\n\n{json.dumps(record)}\n")
    assert read(path) == [game, game]


def test_teams_of_one_city_are_parted_at_the_second_starters(record, game):
    shared = parse_game(made_up.renamed(record, Granite_Falls="Port Avalon"))
    assert [player.home for player in shared.players] == [player.home for player in game.players]


def test_namesakes_get_labels_of_their_own(record):
    game = parse_game(made_up.renamed(record, Dario_Quill="Felix Narrow"))
    assert [game.entities[x].home for x in ("Felix Narrow", "Felix Narrow (2)")] == [False, True]


@pytest.mark.parametrize(
    ("spoil", "field"),
    [
        (lambda r: r.pop("home_name"), "home_name: missing"),
        (lambda r: r["vis_line"].pop("TEAM-REB"), "vis_line.TEAM-REB: missing"),
        (lambda r: r["box_score"].pop("PTS"), "box_score.PTS: missing"),
        (lambda r: r["box_score"]["AST"].pop("3"), "box_score.AST.3: missing"),
        (lambda r: r["box_score"]["PTS"].update({"2": "many"}), "box_score.PTS.2: .*'many'"),
        (lambda r: r["box_score"]["PTS"].update({"2": "-4"}), "box_score.PTS.2"),
        (lambda r: r["box_score"]["TEAM_CITY"].update({"1": "Oz"}), "box_score.TEAM_CITY.1: 'Oz'"),
        (lambda r: r["home_line"].update({"TEAM-PTS": "107"}), "home_line.TEAM-PTS: both"),
        (lambda r: r["box_score"]["PTS"].update({"2": ""}), "box_score.PTS.2: empty"),
        (lambda r: r["box_score"]["FGM"].update({"2": "40"}), "box_score.FGM.2: 40 made of 12"),
        (lambda r: r["box_score"]["START_POSITION"].update({"6": "Bench"}), "box_score.START"),
        (
            lambda r: r.update(home_line=r["vis_line"], vis_line=r["home_line"]),
            "home_line.TEAM-NAME",
        ),
        (lambda r: r.update(day="01/02/26"), "day: should be a date"),
    ],
)
def test_a_bad_game_is_named_with_its_file_and_field(spoil, field, record, tmp_path):
    spoil(record)
    path = made_up.write_json(tmp_path / "games.json", [made_up.example_record(), record])
    with pytest.raises(InputError, match=f"games.json: game 2: field {field}"):
        read(path)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b'[\n{"a": 1,,}]', "line 2, column"),
        (b"", "holds no games"),
        (b"[7]", "neither a game nor a table"),
        (b"[" * 100_000, "nested too deeply"),
        ('{"é": 1}'.encode("cp1252"), "not UTF-8"),
        (gzip.compress(b"[]" * 999)[:20], "cannot be read"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_named(contents, message, tmp_path):
    (path := tmp_path / "bad.json").write_bytes(contents)
    with pytest.raises(InputError, match=f"bad.json: .*{message}"):
        read(path)


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


@given(st.data(), _JSON)
def test_any_value_anywhere_gives_a_game_or_a_message(data, value):
    record = holder = made_up.example_record()
    key = data.draw(st.sampled_from(sorted(holder)))
    while isinstance(holder[key], dict) and data.draw(st.booleans()):
        holder = holder[key]
        key = data.draw(st.sampled_from(sorted(holder)))
    holder[key] = value
    with contextlib.suppress(InputError):
        assert len(parse_game(record).entities) == 24
