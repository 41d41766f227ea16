"""What a basketball recap takes for the story of a game."""

import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import d2t_jax as d2t
from d2t_jax.data.games.game import Player, Team
from d2t_jax.sports.basketball.game import QUARTERS, Basket, BasketballGame

pytestmark = pytest.mark.filterwarnings("error::d2t_jax.InputWarning")

HOME, VISITORS = ("Ada Quill", "Bo Vane", "Cy Marsh"), ("Di Stroud", "Em Grange", "Fay Orlo")
QUILL, VANE, _ = HOME
STROUD, GRANGE, _ = VISITORS


def played(*shots):
    """Returns the game of some shots, each a period, the seconds left, a scorer and the points."""
    score, baskets = [0, 0], []
    for period, left, scorer, points in shots:
        score[scorer in VISITORS] += points
        kind = {1: "free throw", 2: "layup", 3: "3-pointer"}[points]
        baskets.append(Basket(period, left, scorer in HOME, scorer, points, tuple(score), kind))

    def team(city, name, home):
        own = [x for x in baskets if x.home == home]
        stats = {y: sum(x.points for x in own if x.period == n) for n, y in enumerate(QUARTERS, 1)}
        stats["PTS"] = sum(x.points for x in own)
        return Team(label=name, name=name, city=city, home=home, stats=stats)

    def player(name):
        stats = {"PTS": sum(x.points for x in baskets if x.scorer == name)}
        return Player(label=name, name=name, home=name in HOME, position=None, stats=stats)

    return BasketballGame(
        home=team("Port Avalon", "Herons", home=True),
        visitors=team("Granite Falls", "Foxes", home=False),
        players=tuple(map(player, HOME + VISITORS)),
        baskets=tuple(baskets),
        overtimes=max(0, baskets[-1].period - 4),
    )


def traded(period, times=3):
    return [(period, 600 - 20 * n, x, 2) for n in range(times) for x in (VANE, STROUD)]


def with_quarters(game, home, visitors):
    """Returns a box score with other quarters. A fifth number is that of overtime."""
    home, visitors = (
        replace(team, stats={**dict(zip(QUARTERS, points, strict=False)), "PTS": sum(points)})
        for team, points in ((game.home, home), (game.visitors, visitors))
    )
    return replace(game, home=home, visitors=visitors)


def written(game):
    (recap,) = d2t.load("recap").generate([game])
    for claims in d2t.check([game, game], [recap.headline, recap.text]):
        assert {(claim.verdict, claim.repeated) for claim in claims} == {("supported", False)}
    return f"{recap.headline}\n{recap.text}"


LEVEL = [shot for period in (1, 2, 3, 4) for shot in traded(period)]
RALLY = [
    *((1, 700 - n, QUILL, 3) for n in range(5)),
    *LEVEL,
    *((4, 300 - n, GRANGE, 3) for n in range(4)),
    (4, 20, VANE, 1),
    (4, 20, VANE, 1),
]


@pytest.mark.parametrize(
    ("shots", "words"),
    [
        (
            [*LEVEL, (4, 4.2, QUILL, 3)],
            "Quill's go-ahead 3-pointer helps Herons beat Foxes 27-24\n",
        ),
        ([*LEVEL, (4, 4.2, QUILL, 3)], " the go-ahead 3-pointer with 4.2 seconds left, Bo Vane"),
        ([*LEVEL, (4, 0, QUILL, 2)], " the go-ahead layup at the buzzer"),
        ([*LEVEL, (4, 117, QUILL, 2)], " the go-ahead layup with 1:57 left for a 26-24 lead."),
        (
            [*LEVEL, (4, 30, QUILL, 3), (4, 2, GRANGE, 3), (5, 100, VANE, 2)],
            " the tying 3-pointer with 2 seconds left in regulation.",
        ),
        (RALLY, "led by as many as 17 points, but "),
        (RALLY, " got as close as 39-36 in the fourth quarter."),
        (RALLY, " two free throws in the final minute for "),
        (RALLY, " 12 points in the fourth quarter for "),
    ],
)
def test_the_plays_that_decided_a_game_are_told(shots, words):
    assert words in written(played(*shots))


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("The Foxes got as close as 39-33 in the fourth quarter.", "39-33"),
        ("Vane made four free throws in the final minute.", "four"),
        ("Quill scored two points in the final minute.", "two"),
        ("Quill scored 12 points in the first quarter.", "12"),
    ],
)
def test_a_wrong_figure_of_the_course_is_contradicted(text, wrong):
    (claims,) = d2t.check([played(*RALLY)], [text])
    assert [x.text for x in claims if x.verdict == "contradicted"] == [wrong]


@pytest.mark.parametrize(
    ("home", "visitors", "words"),
    [
        ((30, 30, 30, 28), (25, 25, 20, 44), r"44-28.* but (fell|came up) short\."),
        ((25, 25, 25, 43), (28, 28, 28, 23), r"84-75 after three quarters, but .* 43-23"),
        ((25, 25, 25, 30, 13), (28, 28, 28, 21, 2), r"fourth quarter 30-21 to force overtime\."),
        ((25, 27, 26, 27, 13), (25, 25, 28, 27, 2), r"tied 78-78 after three quarters and 105-105"),
    ],
)
def test_a_box_score_has_its_turning_points_too(home, visitors, words, game):
    assert re.search(words, written(with_quarters(game, home, visitors)))


def test_two_who_tie_for_the_most_points_are_both_named():
    text = written(played((1, 9, QUILL, 3), (2, 9, VANE, 3), (3, 9, STROUD, 2), (4, 9, GRANGE, 2)))
    assert text.startswith("Quill and Vane score three each as Herons beat Foxes 6-4\n")
    assert "Ada Quill and Bo Vane each scored" in text and "Di Stroud and Em Grange each" in text


def test_a_college_box_scores_headline_names_the_schools(game):
    minutes = {x.label: 40 for team in game.teams for x in game.roster(team)[:5]}
    players = [
        replace(x, stats={**x.stats, "MIN": minutes.get(x.label, 0)}) if x.played else x
        for x in game.players
    ]
    headline = written(replace(game, players=tuple(players))).partition("\n")[0]
    assert re.search("Port Avalon beats? Granite Falls 118-107", headline)


@settings(max_examples=20)
@given(st.integers(0, 10_000), st.sampled_from([4, 4, 5, 6]))
def test_any_run_of_baskets_is_told_truly_and_in_the_templates_words(seed, periods):
    chance, shots = random.Random(seed), []
    for period in range(1, periods + 1):
        for left in sorted(chance.sample(range(1, 400), 20), reverse=True):
            shots.append((period, left, chance.choice(HOME + VISITORS), chance.randint(1, 3)))
        lead = sum(points if name in HOME else -points for _, _, name, points in shots)
        if period == periods and not lead:
            shots.append((period, 0.5, QUILL, 2))
        elif 4 <= period < periods:
            shots += [(period, 0.5, STROUD if lead > 0 else QUILL, 1)] * abs(lead)
    written(played(*shots))


@pytest.mark.parametrize(
    ("home", "visitors", "words"),
    [
        ((20, 20, 38, 40), (30, 29, 28, 20), "rallied from a 19-point halftime deficit to beat"),
        ((20, 20, 38, 40), (30, 29, 28, 20), "Herons rally to beat Foxes 118-107"),
        ((20, 20, 30, 48), (30, 29, 28, 20), "a 17-point deficit entering the fourth quarter to"),
        ((20, 38, 30, 30), (31, 25, 26, 25), "Herons rallied to beat the Granite Falls Foxes"),
        ((35, 35, 24, 24), (22, 21, 35, 37), "held off the Granite Falls Foxes 118-115 on Friday"),
        ((35, 35, 24, 24), (22, 21, 35, 37), "on Friday after leading by 27 at halftime."),
        ((51, 22, 23, 22), (38, 23, 23, 23), "used a 51-point first quarter to beat"),
        ((22, 23, 47, 26), (23, 23, 30, 31), "used a 47-point third quarter to beat"),
    ],
)
def test_the_lead_tells_how_the_game_swung(home, visitors, words, game):
    headline, lead, *_ = written(with_quarters(game, home, visitors)).split("\n")
    assert words in headline or words in lead


def with_stats(game, changes):
    """Returns a game with other figures for some players or teams, given by their labels."""

    def changed(entity):
        return replace(entity, stats={**entity.stats, **changes.get(entity.label, {})})

    home, visitors = changed(game.home), changed(game.visitors)
    return replace(game, home=home, visitors=visitors, players=tuple(map(changed, game.players)))


def test_very_poor_shooting_is_told_however_full_the_line(game):
    cold = {"Luka Perišić": {"FGM": 7, "FGA": 30, "REB": 9}}
    assert "29 points on 7-of-30 shooting, nine rebounds" in written(with_stats(game, cold))


def test_twenty_threes_come_straight_after_the_lead(game):
    hot = {x.label: {"FG3M": 4, "FG3A": 9} for x in game.roster(game.home) if x.played}
    lead = written(with_stats(game, hot)).split("\n")[1]
    assert re.search(r"Friday\. .*\d\d 3-pointers to |Friday\. .*3-pointers to .* \d\d\.", lead)


def test_level_stars_share_a_clause_though_their_lines_differ(game):
    level = {"Marcus Thornquist": {"PTS": 31, "FG3M": 6}, "Bastien Lefèvre": {"PTS": 31}}
    lead = written(with_stats(game, level)).split("\n")[1]
    assert "each scored 31 points" in lead and lead.count("31") == 1


def test_no_two_lines_tell_their_threes_alike(game):
    names = ("Bastien Lefèvre", "Teo Marangoz", "Desmond Achterberg")
    text = written(with_stats(game, {name: {"FG3M": 6, "FG3A": 9} for name in names}))
    verbs = re.findall(r"(\w+) six 3-pointers", text)
    assert len(verbs) == 3 and verbs[0] != verbs[1] != verbs[2]
