"""What a game was played for: each recap tells it, and the check judges it."""

import json
import re
from dataclasses import replace

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import d2t_jax as d2t
from d2t_jax.cli import main
from d2t_jax.data.games.game import Series, Setting
from tests import made_up, made_up_mlb

pytestmark = pytest.mark.filterwarnings("error::d2t_jax.InputWarning")

FINALS = Setting(kind="playoffs", round="NBA Finals", game_number=5, series=Series(3, 2, 7))
CLINCHER = replace(FINALS, series=Series(4, 1, 7), title="NBA title")
FIRST_ROUND = Setting(kind="playoffs", round="first round", game_number=4, series=Series(2, 2, 7))
TOURNAMENT = Setting(kind="tournament", round="quarterfinals", tournament="Big 12 tournament")
COLLEGE = Setting(kind="regular season", conference="Big Ten", place="Saltmere", region="Ohio")


def played(game, setting):
    """Returns the example game in a setting. A conference's teams are ranked schools."""
    home, visitors = game.home, game.visitors
    if setting.conference:
        home = replace(home, school=home.city, rank=1, conference_record=(3, 2))
        visitors = replace(visitors, school=visitors.city, rank=11, conference_record=(0, 5))
    if setting.series:
        home, visitors = (
            replace(x, stats={k: v for k, v in x.stats.items() if k not in ("WINS", "LOSSES")})
            for x in (home, visitors)
        )
    return replace(game, home=home, visitors=visitors, setting=setting)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        (FINALS, "on Friday in Game 5 of the NBA Finals. "),
        (FINALS, "took a 3-2 lead in the series."),
        (CLINCHER, "on Friday to win the NBA title. "),
        (CLINCHER, "won the series 4-1."),
        (CLINCHER, "118-107 to win NBA title"),
        (FIRST_ROUND, "in Game 4 of the first round. "),
        (FIRST_ROUND, "evened the series at 2-2."),
        (Setting(kind="playoffs", series=Series(1, 2, 7)), "cut the series deficit to 2-1."),
        (Setting(kind="playoffs"), "in a playoff game."),
        (Setting(kind="playoffs", series=Series(4, 1, 7)), "to win their playoff series 4-1."),
        (Setting(kind="playoffs", series=Series(4, 1, 7)), "118-107 to win series 4-1"),
        (replace(FIRST_ROUND, series=Series(4, 0, 7)), "first round to win the series 4-0."),
        (TOURNAMENT, "in the quarterfinals of the Big 12 tournament."),
        (Setting(round="Sweet 16", tournament="NCAA Tournament"), "Sweet 16 of the NCAA"),
        (Setting(round="final", tournament="NCAA Tournament", title="national title"), "national"),
        (Setting(tournament="Orla's Harbor Showdown"), "in the Orla's Harbor Showdown."),
        (Setting(kind="play-in", round="play-in tournament"), "in the play-in tournament."),
        (Setting(kind="preseason"), "on Friday in a preseason game."),
        (Setting(kind="exhibition"), "in an exhibition game."),
        (Setting(kind="all-star"), "in the All-Star Game."),
        (Setting(doubleheader_game=2), "in the second game of a doubleheader."),
        (Setting(is_forfeit=True), "by forfeit on Friday."),
        (Setting(place="Port Avalon", region="Ohio"), "\nPORT AVALON -- Marcus"),
        (Setting(place="St. Orla"), "\nST. ORLA -- Marcus"),
        (COLLEGE, "\nSALTMERE, Ohio -- Marcus"),
        (COLLEGE, "No. 1 Port Avalon beat"),
        (COLLEGE, "No. 11 Granite Falls 118-107\n"),
        (COLLEGE, "improved to 27-14 (3-2 Big Ten)"),
    ],
)
def test_a_recap_tells_the_stakes_and_the_check_supports_them(setting, words, game):
    game = played(game, setting)
    (recap,) = d2t.load("recap").generate([game])
    assert words in f"{recap.headline}\n{recap.text}"
    for claims in d2t.check([game, game], [recap.headline, recap.text]):
        assert {(claim.verdict, claim.repeated) for claim in claims} == {("supported", False)}


WON = "The Herons beat the Foxes 118-107"


@pytest.mark.parametrize(
    ("setting", "text", "words", "verdict"),
    [
        (FINALS, "The Herons lead the series 3-2.", None, None),
        (FINALS, f"{WON} in Game 5 to take a 3-2 series lead.", None, None),
        (FINALS, "The Foxes trail the series 3-2.", None, None),
        (FINALS, "The Herons lead the series 3-1.", "3-1", "contradicted"),
        (FINALS, "The Foxes lead the series 3-2.", "lead the series", "contradicted"),
        (FINALS, f"{WON} to win the series 3-2.", "win the series", "contradicted"),
        (FINALS, "The Herons won the series.", "won the series", "contradicted"),
        (FINALS, f"{WON} in Game 4.", "Game 4", "contradicted"),
        (FINALS, f"{WON} to win the NBA title.", "NBA title", "contradicted"),
        (CLINCHER, f"{WON} to win the NBA championship.", None, None),
        (CLINCHER, "The Foxes won the NBA title.", "NBA title", "unsupported"),
        (Setting(), "The Herons lead the series.", "lead the series", "unsupported"),
        (Setting(), f"{WON} to win the NBA title.", "NBA title", "unsupported"),
        (TOURNAMENT, f"{WON} in the Big 12 tournament.", None, None),
        (TOURNAMENT, f"{WON} in the final of the Big 12 tournament.", "the final", "contradicted"),
        (TOURNAMENT, f"{WON} in the NCAA Tournament.", "the NCAA Tournament", "contradicted"),
        (COLLEGE, "Top-ranked Port Avalon (27-14, 3-2 Big Ten) won in Saltmere.", None, None),
        (COLLEGE, "No. 2 Port Avalon beat No. 11 Granite Falls.", "2", "contradicted"),
        (COLLEGE, "Port Avalon improved to 27-14 (4-2 Big Ten).", "4", "contradicted"),
        (COLLEGE, f"{WON} in a preseason game.", "preseason", "contradicted"),
        (COLLEGE, f"{WON} by forfeit.", "forfeit", "contradicted"),
        (COLLEGE, f"DULUTH -- {WON}.", "DULUTH", "unsupported"),
        (Setting(), "No. 1 Port Avalon won.", "1", "unsupported"),
        (
            Setting(doubleheader_game=2),
            f"{WON} in the first game of a doubleheader.",
            "first",
            "contradicted",
        ),
    ],
)
def test_the_check_judges_the_stakes(setting, text, words, verdict, game):
    (claims,) = d2t.check([played(game, setting)], [text])
    faults = [(x.text, x.verdict) for x in claims if x.verdict != "supported"]
    assert claims and faults == ([(words, verdict)] if words else [])


def test_figures_of_an_earlier_game_of_the_series_are_not_judged(game):
    (claims,) = d2t.check([played(game, FINALS)], ["Thornquist scored 12 points in Game 1."])
    assert {claim.verdict for claim in claims} == {"unsupported"}


@settings(max_examples=12)
@given(st.integers(0, 10_000), st.booleans(), st.integers(1, 150))
def test_a_recap_keeps_to_its_length_and_its_lead(seed, is_baseball, words):
    game = made_up_mlb.game(seed) if is_baseball else made_up.game(seed, 9)
    model = d2t.load("recap")
    (whole,), (short,) = model.generate([game]), model.generate([game], words=words)
    lead = re.match(r".*? on \w+day[^.]*\.", whole.text)[0]
    assert short.text.startswith(lead) and short.headline == whole.headline
    assert len(short.text.split()) <= max(words, len(lead.split()))


def test_the_command_shortens_a_recap_and_says_when_to_hold_it(game):
    def run(*options):
        return CliRunner().invoke(main, ["generate", str(made_up.EXAMPLE), *options])

    row = json.loads(run("--words=45", "--format=jsonl").stdout)
    assert row["text"].count(".") == 2 and (row["hold"], row["hold_reasons"]) == (False, [])
    assert "--words" in run("--words=40", "--model=template").stderr
    (recap,) = d2t.load("recap").generate([replace(game, doubts=("The plays were dropped.",))])
    assert recap.hold_reasons == ("The plays were dropped.",)
