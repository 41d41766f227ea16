"""Baseball recaps tell every run by its true cause, and lead with what decided the game."""

import itertools
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import d2t_jax as d2t
from d2t_jax.sports.baseball.files.mlb import parse_game
from d2t_jax.sports.recaps import recap_briefs, story_of, template_text
from tests import made_up, made_up_feeds, made_up_mlb

CASES = Path(__file__).parent.parent.parent / "cases"
EXAMPLE = parse_game(made_up_mlb.example_record())
_SCORE = re.compile(r"(?<![(\d-])(\d+)-(\d+)(?![)\d-])|(?:it|game|score) at (\d+)")

pytestmark = pytest.mark.filterwarnings("error::d2t_jax.InputWarning")


def recap_of(game, **options):
    """Returns a game's recap, all of which the check must support."""
    (recap,) = d2t.load("recap").generate([game], **options)
    for claims in d2t.check([game] * 2, [recap.headline, recap.text]):
        assert [x.text for x in claims if x.verdict != "supported" or x.repeated] == []
    return recap


def lead_of(game):
    return recap_of(game).text.partition("\n")[0]


def verdicts(game, text):
    return {claim.verdict for claim in d2t.check([game], [text])[0]}


def with_play(game, label, place, **fields):
    """Returns a game with other fields in one of a half-inning's scoring plays."""
    half = game.events[label]
    old = [play for play in half.plays if play.runs][place]
    plays = tuple(replace(x, **fields) if x is old else x for x in half.plays)
    halves = tuple(replace(x, plays=plays) if x is half else x for x in game.halves)
    return replace(game, halves=halves)


def with_stats(game, name, **stats):
    """Returns a game with other figures for one player. None takes a figure away."""
    old = game.entities[name]
    new = replace(old, stats={k: x for k, x in {**old.stats, **stats}.items() if x is not None})
    return replace(game, players=tuple(new if x is old else x for x in game.players))


def walk_off():
    games = (made_up_mlb.game(seed) for seed in range(100))
    return next(x for x in games if x.halves[-1].home and x.halves[-1].plays[-1].runs == 1)


@settings(max_examples=40)
@given(st.integers(0, 10_000))
def test_the_told_scores_add_up(seed):
    game, told = made_up_mlb.game(seed), {}
    for paragraph in recap_briefs(game, story_of(game).planned())[1:]:
        for brief in (x for x in paragraph if any(y.measure == "score" for y in x.facts)):
            ((high, low, level),) = _SCORE.findall(template_text(brief))
            half = brief.source.events[brief.facts[-1].scope].label
            told[half] = (int(high or level), int(low or level))
    halves = [half for half in game.halves if half.runs]
    after = [tuple(sorted(half.plays[-1].score, reverse=True)) for half in halves]
    if game.halves[-1].home and game.halves[-1].plays[-1].runs:  # The lead has the last score.
        earlier = [play for play in halves[-1].plays[:-1] if play.runs]
        after[-1:] = [tuple(sorted(play.score, reverse=True)) for play in earlier[-1:]]
    assert list(told.values()) == after


@pytest.mark.parametrize(
    ("fields", "told", "false"),
    [
        ({"event": "Balk"}, "balk by Caleb Thorncastle|Thorncastle's balk", "a balk by Galloway"),
        ({"event": "Wild Pitch"}, "wild pitch by Caleb Thorncastle", "a wild pitch by Galloway"),
        ({"event": "Passed Ball"}, "passed ball", "a balk"),
        ({"event": "Stolen Base Home"}, "steal of home|stole home", "Birchby's steal of home"),
        ({"event": "Pickoff Error 1B"}, "an error", "a balk"),
        ({"event": "Sac Bunt", "rbi": 1}, "sacrifice bunt", "Birchby's sacrifice fly"),
        ({"event": "Runner Advance"}, "crossed the plate", "Birchby's double"),
        ({"event": "Hit By Pitch", "rbi": 1}, "was hit by a pitch", "Birchby's double"),
        ({"second_event": "Wild Pitch"}, "wild pitch after .* double", "an error"),
    ],
)
def test_each_kind_of_run_is_told_and_judged(fields, told, false):
    game = with_play(EXAMPLE, "4-T", 0, **{"rbi": 0, **fields})
    (sentence,) = re.findall(r"[^.\n]* in the fourth[^.]*", recap_of(game).text)
    assert re.search(told, sentence) and "3-2" in sentence
    assert verdicts(game, f"The Gulls took a 3-2 lead in the fourth on {false}.") != {"supported"}


def test_a_play_whose_runs_are_short_is_counted_by_the_running_score(tmp_path):
    record = made_up_mlb.example_record()
    plays = record["play_by_play"]["6"]["bottom"]
    for fields, play in zip(plays, EXAMPLE.events["6-B"].plays, strict=True):
        fields |= {"home_team_runs": play.score[0], "away_team_runs": play.score[1]}
    next(x for x in plays if x.get("runs"))["runs"] = 0
    game = parse_game(json.loads(json.dumps(record)))
    assert re.search("three (runs|times) in the bottom of the sixth", recap_of(game).text)
    assert verdicts(game, "The Pike scored three runs in the sixth.") == {"supported"}
    assert verdicts(game, "The Pike scored two runs in the sixth.") == {"contradicted"}


def test_a_run_on_an_error_after_a_hit_is_told(tmp_path):
    feed, play = made_up_feeds.espn_baseball(), next(x for x in EXAMPLE.halves[0].plays if x.runs)
    batter, first, second = (name.split()[-1] for name in (play.batter, *play.scorers))
    row = next(x for x in feed["plays"] if f"{first} scored" in x.get("text", ""))
    row["text"] = (
        f"{batter} singled to center, {first} scored. "
        f"{second} scored on fielding error by center fielder Marchetto."
    )
    (game,) = d2t.read(made_up.write_json(tmp_path / "feed.json", feed))
    told = "2-0.* in the first on Wes Okafor-Lane's single and Eli Marchetto's error"
    assert re.search(told, recap_of(game).text)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "walk-off"),
        ({"event": "Balk", "rbi": 0}, "scored on a walk-off balk"),
        ({"event": "Field Error", "rbi": 0}, "walk-off error"),
        ({"event": "Hit By Pitch"}, "was hit by a pitch"),
        ({"event": "Stolen Base Home", "rbi": 0}, "stole home"),
        ({"event": "Runner Advance", "rbi": 0}, "crossed the plate"),
        ({"event": "Balk", "rbi": 0, "scorers": ()}, "walk-off balk"),
    ],
)
def test_a_walk_off_is_the_lead_and_ends_the_games_course(fields, words):
    game = walk_off()
    game = with_play(game, game.halves[-1].label, -1, **fields)
    lead, _, rest = recap_of(game).text.partition("\n")
    assert words in lead and re.search("ended it|to end it", rest)


def test_a_starter_without_a_decision_is_not_the_lead():
    game = with_stats(EXAMPLE, "Caleb Thorncastle", p_r=0, p_er=0)
    assert "Thorncastle" in lead_of(game)
    game = with_stats(with_stats(game, "Caleb Thorncastle", p_win=None), "Emil Draskovic", p_win=1)
    assert "Thorncastle" not in lead_of(game)


def test_a_title_opens_the_lead():
    game = replace(EXAMPLE, setting=replace(EXAMPLE.setting, title="World Series"))
    assert lead_of(game).startswith("The Lake Verity Pike won the World Series on Friday, beating")


def test_a_tie_is_told_and_read():
    (game,) = d2t.read(CASES / "games/tied-final/game.json")
    assert "Miners played to a 2-2 tie on Saturday in a spring training game" in lead_of(game)
    assert verdicts(game, d2t.load("template").generate([game])[0].text) == {"supported"}
    assert "contradicted" in verdicts(game, "The Keels and the Miners played to a 3-3 tie.")
    assert "contradicted" in verdicts(EXAMPLE, "The Pike and the Gulls played to a 4-4 tie.")


def test_a_no_hit_bid_is_told_and_judged():
    (game,) = d2t.read(CASES / "19-rare-games/mlb_ghost.json")
    text = "Marcus Thornquist took a no-hitter into the {} inning."
    assert verdicts(game, text.format("fifth")) == {"supported"}
    assert verdicts(game, text.format("seventh")) == {"contradicted"}
    (game,) = d2t.read(CASES / "19-rare-games/mlb_nohit.json")
    half = game.events["8-T"]
    single = replace(half.plays[0], event="Single", outs=0)
    halves = (replace(x, plays=(single, *x.plays)) if x is half else x for x in game.halves)
    visitors = replace(game.visitors, stats={**game.visitors.stats, "team_hits": 1})
    game = with_stats(replace(game, halves=tuple(halves), visitors=visitors), "Jory Whitlow", p_h=1)
    assert "one-hit shutout" in lead_of(game)
    recap = recap_of(with_stats(game, "Jory Whitlow", p_ip1=8))
    assert "no-hitter into eighth" in recap.headline
    assert recap.text.startswith("Jory Whitlow took a no-hitter into the eighth inning")
    assert "broke up Whitlow's no-hit bid with a leadoff single in the eighth" in recap.text
    false = "Kittredge broke up the no-hit bid with a homer in the third."
    assert "contradicted" in verdicts(game, false)


@pytest.mark.parametrize(
    ("text", "is_true"),
    [
        ("The Pike tied it at 4 in the sixth on RBI singles by Tillery and Renwick.", True),
        ("The Pike tied it at 4 in the sixth on RBI singles by Tillery and Whitlow.", False),
        ("The Pike tied it at 4 in the sixth on RBI singles by Oakes, Tillery and Renwick.", False),
        ("The Pike closed the gap to 4-3 in the sixth on Tillery's single.", True),
        ("The Gulls closed the gap to 4-3 in the sixth on Tillery's single.", False),
        ("Thorncastle pitched a complete game.", False),
        ("The Pike held on to beat the Gulls 5-4.", False),
        ("The Pike rallied from a two-run deficit to beat the Gulls 5-4.", True),
        ("The Pike rallied from a three-run deficit to beat the Gulls 5-4.", False),
        ("Merriwell allowed five runs (none earned).", False),
        ("Oakes hit into a triple play in the second.", False),
    ],
)
def test_the_check_judges_the_recaps_words(text, is_true):
    assert (verdicts(EXAMPLE, text) == {"supported"}) == is_true


def test_a_pitcher_and_a_batter_may_each_have_had_two_hits():
    game = with_stats(with_stats(EXAMPLE, "Caleb Thorncastle", h=2, ab=3), "Gus Tillery", h=2)
    text = "Caleb Thorncastle and Gus Tillery each had {} hits."
    assert verdicts(game, text.format("two")) == {"supported"}
    assert verdicts(game, text.format("nine")) == {"contradicted"}
    recap_of(game)


def test_the_losers_rare_plays_are_told():
    game = with_stats(EXAMPLE, "Wes Okafor-Lane", h=4, ab=4, d=1, t=1, hr=1)
    half = game.events["2-T"]
    plays = (*half.plays[:-1], replace(half.plays[-1], event="Triple Play"))
    halves = tuple(replace(x, plays=plays) if x is half else x for x in game.halves)
    text = recap_of(replace(game, halves=halves)).text
    assert "Okafor-Lane hit for the cycle" in text and "hit into a triple play" in text


def test_a_short_recap_keeps_the_deciding_inning_and_the_winning_pitcher():
    text = recap_of(EXAMPLE, words=90).text
    assert "Renwick" in text and "Thorncastle" in text and "Galloway" not in text


def test_a_grounder_and_the_error_on_it_are_one_item():
    fields = {"event": "Fielders Choice", "rbi": 0, "error_runs": 1}
    game = with_play(EXAMPLE, "4-T", 0, **fields, erring_fielder="Gus Tillery")
    assert "Gus Tillery's error on Ansel Birchby's grounder" in recap_of(game).text


def test_one_run_that_was_not_earned_is_an_unearned_run():
    game = with_stats(EXAMPLE, "Lucan Merriwell", p_r=1, p_er=0)
    assert "an unearned run and seven hits in six innings" in recap_of(game).text
    assert "unsupported" in verdicts(EXAMPLE, "Merriwell allowed an unearned run.")


@pytest.fixture(scope="module")
def many():
    games = [made_up_mlb.game(seed) for seed in range(40)]
    return list(zip(games, d2t.load("recap").generate(games), strict=True))


def test_only_homers_by_one_batter_and_the_next_are_back_to_back(many):
    told = []
    for game, recap in many:
        pairs = (pair for half in game.halves for pair in itertools.pairwise(half.plays))
        has_pair = any(a.event == b.event == "Home Run" for a, b in pairs)
        told += [has_pair] if "back-to-back solo homers" in recap.text else []
    assert told and all(told)


def test_a_headline_rests_on_no_figure_that_a_team_mate_matched(many):
    for game, recap in many:
        for noun, column in (("RBIs", "rbi"), ("hits", "h")):
            figures = sorted(x.stats.get(column, 0) for x in game.roster(game.winner))
            assert noun not in recap.headline or figures[-1] > figures[-2]


def test_neighbouring_sentences_tell_their_scores_in_other_words(many):
    for _, recap in many:
        frames = re.findall(r"\w+ed the (?:gap|lead) to|\.\s", recap.text)
        for first, _, second in zip(frames, frames[1:], frames[2:], strict=False):
            assert first != second or first.startswith(".")


@pytest.mark.parametrize("runs", [1, 2])
def test_the_lead_tells_a_starters_unearned_runs_and_many_strikeouts(runs):
    lead = lead_of(with_stats(EXAMPLE, "Caleb Thorncastle", p_ip1=7, p_r=runs, p_er=0, p_so=10))
    assert re.search("unearned|none earned", lead) and "struck out 10" in lead


def test_a_homer_that_only_padded_the_score_gives_way_to_the_hit_that_won():
    lead = lead_of(made_up_mlb.game(46))
    assert "Kittredge hit a two-run double" in lead and "homer" not in lead


def test_rbis_that_the_plays_have_told_are_not_told_again():
    game = with_stats(EXAMPLE, "Wes Okafor-Lane", p_ip1=1, p_r=0, h=1, rbi=2)
    plan = [*story_of(game).planned(), ("Wes Okafor-Lane",)]
    briefs = [brief for paragraph in recap_briefs(game, plan) for brief in paragraph]
    assert "pitchers_batting" not in [brief.topic for brief in briefs]


def test_a_winners_many_hits_are_told():
    home = replace(EXAMPLE.home, stats={**EXAMPLE.home.stats, "team_hits": 17})
    assert re.search(r"(Pike|Verity) [a-z ]+ 17 hits", recap_of(replace(EXAMPLE, home=home)).text)


def test_a_headline_takes_only_a_big_inning_that_the_lead_tells(many):
    for _, recap in many:
        for inning in re.findall(r"behind (\w+-run \w+)$", recap.headline):
            assert f"{inning} inning" in recap.text.partition("\n")[0]
