"""The words of whole recaps, and what writing them loads."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import d2t_jax as d2t
from d2t_jax.sports.recaps import story_of, template_text
from tests import made_up, made_up_feeds, made_up_mlb

BASKETBALL = """
Thornquist's 34 points help Herons beat Foxes 118-107

Marcus Thornquist scored 34 points to lead the Port Avalon Herons to a 118-107 win over the Granite
Falls Foxes on Friday.

The Herons won the second quarter 33-24 and led 58-52 at the half. Port Avalon held an 89-77 lead
after three quarters.

Thornquist went 12 of 21 from the field, including 4 of 8 from 3-point range, and had eight rebounds
and five assists. Bastien Lefèvre finished with 19 points and 14 rebounds for Port Avalon. Teo
Marangoz had 17 points and 11 assists, and Desmond Achterberg added 15 points off the bench. Jalen
Okonkwo-Reyes scored 14 points.

Luka Perišić paced the Foxes with 29 points and eight assists. Tobias Wrenfield had 22 points, while
Ansel Brightwater added 16 points and 13 rebounds.

The Herons improved to 27-14, and the Foxes fell to 22-19.
"""
BASEBALL = """
Whitlow's tiebreaking double helps Pike beat Gulls 5-4

Jory Whitlow hit a go-ahead double in the sixth inning and the Lake Verity Pike rallied to beat the
Saltmere Gulls 5-4 on Friday.

The Gulls went ahead 2-0 in the first on Wes Okafor-Lane's two-run single. Lake Verity tied the game
at 2 in the bottom of the first on Andrés Peñaflor's two-run homer off Lucan Merriwell.

The Gulls took a 3-2 lead in the fourth on Ansel Birchby's RBI double. Okafor-Lane singled home a
run in the sixth to put Saltmere up 4-2. The Pike pushed across three runs in the bottom of the
sixth for a 5-4 lead, getting RBI singles from Gus Tillery and Ivo Renwick, and an RBI double from
Whitlow.

Caleb Thorncastle (3-5) got the win, allowing four runs and nine hits in six innings while striking
out eight and walking six. Fitz Galloway worked a scoreless ninth for the save. Peñaflor had two
hits and drove in two runs for Lake Verity.

Merriwell (3-3) took the loss, allowing five runs and seven hits in six innings while striking out
three and walking three. Okafor-Lane collected two hits and three RBIs for the Gulls.
"""


@pytest.mark.parametrize(
    ("sport", "expected"),
    [("game", BASKETBALL), ("ballgame", BASEBALL)],
    ids=["basketball", "baseball"],
)
def test_the_examples_recap(sport, expected, request):
    (recap,) = d2t.load("recap").generate([request.getfixturevalue(sport)])
    paragraphs = [" ".join(paragraph.split()) for paragraph in expected.split("\n\n")]
    assert [recap.headline, *recap.text.split("\n\n")] == paragraphs


def test_a_drawn_game_has_no_winner(tmp_path):
    games = d2t.read(made_up.write_json(tmp_path / "tie.json", made_up_feeds.mlb_tie()))
    (recap,) = d2t.load("recap").generate(games)
    assert recap.headline == "Pike tie Gulls 5-5" and recap.plain_paragraphs == ()
    assert {claim.verdict for claim in d2t.check(games, [recap.text])[0]} == {"supported"}
    (baseline,) = d2t.load("template").generate(games)
    assert baseline.text.startswith(
        "The Lake Verity Pike and the Saltmere Gulls played to a 5-5 tie."
    )


@settings(max_examples=25)
@given(st.integers(0, 10_000), st.booleans(), st.randoms(use_true_random=False))
def test_every_brief_of_any_plan_has_words_and_so_has_each_smaller_one(seed, is_baseball, chance):
    game = made_up_mlb.game(seed) if is_baseball else made_up.game(seed, 9)
    plan = (*story_of(game).planned(), *(tuple(chance.sample(game.labels, 2)) for _ in range(5)))
    briefs = [brief for paragraph in story_of(game, plan).briefs() for brief in paragraph]
    briefs.append(story_of(game).headline())
    while briefs:
        brief = briefs.pop()
        text = template_text(brief)
        assert text.endswith(".") and not set(text) & set("{}[]"), brief
        briefs += brief.less()


def test_a_season_that_is_spread_over_the_cores_keeps_its_order(game, ballgame):
    model, plans = d2t.load("recap"), [[["Herons"]], [["Pike"]]]
    expected = model.generate([game, ballgame], plans)
    assert model.generate([game, ballgame] * 50, plans * 50) == expected * 50


def test_a_recap_loads_no_jax():
    program = (
        "import sys, d2t_jax; from d2t_jax.cli import main;"
        "d2t_jax.load('recap').generate(d2t_jax.read(sys.argv[1]));"
        "main(['generate', sys.argv[1], '--model', 'recap'], standalone_mode=False);"
        "assert not {'jax', 'flax', 'tensorflow'} & sys.modules.keys()"
    )
    command = [sys.executable, "-c", program, made_up.EXAMPLE]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith("Marcus Thornquist scored 34 points")
