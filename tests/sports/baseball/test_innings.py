import pytest

from d2t_jax.macro.inning_judge import InningJudge
from d2t_jax.sports import plans_of
from d2t_jax.sports.baseball.files.mlb import parse_game
from d2t_jax.sports.baseball.ordinals import by_rule

AWAY, HOME = (
    ("Cal Moffat", "Theo Marsh", "Abe Corliss"),
    ("Ben Kestrel", "Rufus O'Hale", "Walt Merriman", "Hal Dorrit", "Clem Garrick", "Bo Goodall"),
)
# The shape of the paper's Figure 1, in other words and with invented names.
FIGURE = """SALTMERE, Mo. -- Ben Kestrel turned in one more fine start.

Kestrel was taken deep by the first batter he faced, Cal Moffat, and then lasted eight innings as
the Saltmere Gulls won 9-2 against the Northby Owls.

Kestrel (7-5) yielded two runs on four hits, and is unbeaten in his last four starts.

Rufus O'Hale had three hits, Walt Merriman crossed the plate three times, and both Hal Dorrit and
Clem Garrick homered as the Gulls won for the fifth time in a week.

It was 1-1 in the fourth, when Abe Corliss (4-13) allowed Merriman a sacrifice fly. Dorrit opened
the fifth inning with a home run.

The Owls came within a run in the sixth when Moffat doubled past Dorrit and came home on a fly by
Theo Marsh."""


def plays(pitcher, *batters, **more):
    return [{"event": "Single", "pitcher": pitcher, "batter": name, **more} for name in batters]


@pytest.fixture(scope="module")
def figure():
    rows = [(name, "Owls") for name in AWAY] + [(name, "Gulls") for name in HOME]
    names, teams = (dict(enumerate(column)) for column in zip(*rows, strict=True))
    moffat, marsh, corliss = AWAY
    kestrel, ohale, merriman, dorrit, _, goodall = HOME
    counts = {column: {} for column in ("ab", "r", "h", "rbi", "p_ip1", "p_h", "p_r")}
    innings = {
        1: {"top": plays(kestrel, moffat), "bottom": plays(corliss, dorrit, scorers=[merriman])},
        4: {"top": plays(kestrel, marsh), "bottom": plays(corliss, merriman, scorers=[goodall])},
        5: {"top": plays(kestrel, moffat), "bottom": plays(corliss, dorrit)},
        6: {"top": plays(kestrel, moffat, marsh), "bottom": plays(corliss, ohale)},
        9: {"top": plays(None, marsh, moffat)},
    }
    teams_of = {
        "home_name": "Gulls",
        "home_city": "Saltmere",
        "vis_name": "Owls",
        "vis_city": "Northby",
    }
    lines = {"home_line": {"team_runs": 9}, "vis_line": {"team_runs": 2}}
    box = {"full_name": names, "team": teams, **counts}
    return parse_game({**teams_of, **lines, "box_score": box, "play_by_play": innings})


def test_the_papers_figure_1(figure):
    assert plans_of([figure], [FIGURE], by_rule) == [
        (
            ("Ben Kestrel",),
            ("Ben Kestrel", "Cal Moffat", "Gulls", "Owls"),
            ("Ben Kestrel",),
            ("Rufus O'Hale", "Walt Merriman", "Hal Dorrit", "Clem Garrick", "Gulls"),
            ("4-B", "5-B"),
            ("6-T",),
        )
    ]


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("Marsh had a fourth-inning hit.", (("4-T",),)),
        ("The Gulls scored in the fourth.", (("Gulls",),)),  # No player says which half.
        ("Marsh and O'Hale hit in the sixth.", (("6-T", "6-B"),)),
        ("Corliss and Marsh met in the sixth.", (("6-B",),)),  # A tie goes to the pitcher's half.
        ("Marsh and Moffat ended it.", (("9-T",),)),  # The last inning is implied.
        ("Dorrit hit in the fifth.\n\nMoffat faced Kestrel.", (("5-B",), ("5-T",))),
        ("Marsh sat.\n\nIt rained.\n\nMarsh sat again.", (("Theo Marsh",),)),
        ("Moffat hit in the first, in the fifth and in the sixth.", (("1-T", "5-T"), ("6-T",))),
    ],
)
def test_which_half_is_meant(figure, text, plan):
    assert plans_of([figure], [text], by_rule) == [plan]


@pytest.mark.parametrize("answer", [True, False])
def test_only_an_open_ordinal_is_put_to_the_judge_with_the_paragraph_before(figure, answer):
    asked = []
    text = "It rained in the first.\n\nMarsh took second base, and led off the sixth with a hit."
    plans = plans_of([figure] * 2, [text] * 2, lambda x: asked.append(x) or [answer])
    assert asked == [["It rained in the first . Marsh took second base , and led off the sixth"]]
    assert plans[0] == ((("6-T",),) if answer else (("Theo Marsh",),))


def test_gpt2_tells_innings_from_bases_and_is_asked_once(download):
    model = download("distilbert/distilgpt2")
    contexts = [
        "Kestrel allowed two runs in seven innings , and Corliss pitched a scoreless ninth",
        "Moffat singled , was caught in a rundown and tagged out trying to steal second",
    ]
    assert InningJudge(model)(contexts) == by_rule(contexts) == [True, False]
    again = InningJudge(model)
    assert again(contexts[::-1]) == [False, True]
    assert "_network" not in vars(again)
