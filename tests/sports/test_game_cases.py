"""Games that were once refused or told wrongly, as their recaps and the check now have them."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import d2t_jax as d2t
from d2t_jax.sports.basketball.files.rotowire import parse_game
from d2t_jax.sports.reports import write_from_briefs
from d2t_jax.writing.games.pronouns import pronouns_of
from d2t_jax.writing.guard import accepts_all

CASES = Path(__file__).parent.parent / "cases" / "games"
MASCULINE = re.compile(r"\b(?:he|his|him|man)\b", re.IGNORECASE)

pytestmark = pytest.mark.filterwarnings("error::d2t_jax.InputWarning")


@pytest.mark.parametrize(
    ("name", "told", "never"),
    [
        (
            "g-league-free-throws/game.json",
            r"Kestrels 147-140.*Cato Corvane \D*23 points",
            "quarter",
        ),
        (
            "kind-of-game/classic.json",
            r"Norway .*Portugal",
            r"Division Series|the (Norway|Portugal)",
        ),
        ("kind-of-game/spring.json", r"on Saturday in a spring training game\.", "improved"),
        ("kind-of-game/nightcap.json", r"in the second game of a doubleheader\.", "first game"),
        ("neutral-site/game.json", r"\nLONDON\b", r"host|at home|visit"),
        ("pitcher-changed-mid-at-bat/game.json", r"wild pitch", r"Kelderman[^.]*wild|by Kurt"),
        ("tied-final/game.json", r"2-2", r"beat|\bwin\b|loss|improved|fell"),
        ("women-called-he/nba_box_score.csv", r"Maria Thornquist", MASCULINE),
    ],
)
def test_the_recap_is_true_to_the_game(name, told, never):
    games = d2t.read(CASES / name)
    (recap,) = d2t.load("recap").generate(games)
    whole = f"{recap.headline}\n{recap.text}"
    assert re.search(told, whole, re.DOTALL) and not re.search(never, whole)
    assert {claim.verdict for claim in d2t.check(games, [recap.text])[0]} == {"supported"}


@pytest.mark.parametrize(
    ("name", "draft", "refused"),
    [
        ("kind-of-game/classic.json", "draft.txt", "Division Series"),
        ("neutral-site/game.json", "draft.txt", "Osprey Point"),
        ("neutral-site/game.json", "draft.txt", "at home"),
        ("pitcher-changed-mid-at-bat/game.json", "false.txt", ""),
        ("pitcher-changed-mid-at-bat/game.json", "true.txt", None),
        ("tied-final/game.json", "draft.txt", "beat"),
    ],
)
def test_the_check_vouches_only_for_what_is_true(name, draft, refused):
    path = CASES / name
    (claims,) = d2t.check(d2t.read(path), [path.with_name(draft).read_text()])
    faults = [claim.text for claim in claims if claim.verdict != "supported"]
    assert not faults if refused is None else any(refused in text for text in faults)


@pytest.mark.parametrize(
    ("pronouns", "offered", "kept"),
    [
        (None, "Maria Thornquist scored 34 points, and he had eight rebounds.", None),
        (None, "Maria Thornquist was the high-point man with 34 points.", None),
        ("she", "Maria Thornquist was the high-point man with 34 points.", None),
        ("she", "Maria Thornquist hit his shots.", "Maria Thornquist hit her shots."),
    ],
)
def test_no_guarded_writer_makes_a_man_of_an_unknown_player(pronouns, offered, kept):
    games = d2t.read(CASES / "women-called-he/nba_box_score.csv", pronouns=pronouns)
    plans = [(("Maria Thornquist",),)]
    (report,) = write_from_briefs(lambda x: [offered] * len(x), games, plans, accepts_all)
    assert not MASCULINE.search(report.text) and (kept is None or report.text.startswith(kept))


def test_the_clubs_of_the_corpora_are_known_to_be_mens(game):
    home = replace(game.home, city="Boston", name="Celtics")
    visitors = replace(game.visitors, city="Utah", name="Jazz")
    assert pronouns_of(replace(game, home=home, visitors=visitors)) == "he"
    assert pronouns_of(replace(game, home=home)) is None


def test_a_playoff_games_records_are_told_as_its_series(record):
    record["day"] = "04_18_26"
    record["home_line"] |= {"TEAM-WINS": "1", "TEAM-LOSSES": "0"}
    record["vis_line"] |= {"TEAM-WINS": "0", "TEAM-LOSSES": "1"}
    (recap,) = d2t.load("recap").generate([parse_game(record)])
    assert "took a 1-0 lead in the series." in recap.text and "improved" not in recap.text
