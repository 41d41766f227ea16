"""Every run of a baseball game is in its plays, with its true cause."""

import copy

import pytest

import d2t_jax
from tests import made_up_feeds as feeds
from tests import made_up_mlb

pytestmark = pytest.mark.filterwarnings("error::d2t_jax.InputWarning")
# The example's first scoring play, a single on which two runners score.
HALF = feeds.BASEBALL.halves[0]
PLACE, SINGLE = next((at, play) for at, play in enumerate(HALF.plays) if play.runs)
BATTER, FIRST, SECOND = (name.split()[-1] for name in (SINGLE.batter, *SINGLE.scorers))
FIELDER = next(x.name for x in feeds.BASEBALL.players if x.home and x.batted)


def corpus_record():
    """Returns the example with a running score on every play, and the plays of its first half."""
    record = copy.deepcopy(made_up_mlb.example_record())
    for half in feeds.BASEBALL.halves:
        given = record["play_by_play"][str(half.inning)]["bottom" if half.home else "top"]
        for fields, play in zip(given, half.plays, strict=True):
            fields |= {"home_team_runs": play.score[0], "away_team_runs": play.score[1]}
    return record, record["play_by_play"]["1"]["top"]


def scoring(game):
    return [(play.event, play.runs, play.scorers) for play in game.halves[0].plays if play.runs]


def test_runs_that_fall_short_of_the_running_score_are_mended(read):
    record, plays = corpus_record()
    plays[PLACE] |= {"runs": 1, "scorers": [SINGLE.scorers[0]]}
    (game,) = read(record)
    assert scoring(game) == [("Single", 2, SINGLE.scorers)]
    assert game.has_every_run and not game.doubts


@pytest.mark.parametrize("event", ["Balk", "Stolen Base Home"])
def test_a_run_between_pitches_gets_its_scorer_and_pitcher(event, read):
    record, plays = corpus_record()
    plays[PLACE] |= {"runs": 1, "rbi": 1, "scorers": [SINGLE.scorers[1]]}
    plays.insert(PLACE, {"event": event, "runs": 0, "home_team_runs": 0, "away_team_runs": 1})
    (game,) = read(record)
    assert scoring(game) == [(event, 1, SINGLE.scorers[:1]), ("Single", 1, SINGLE.scorers[1:])]
    assert game.halves[0].plays[PLACE].pitcher == SINGLE.pitcher


def test_a_run_with_no_cause_is_not_the_next_batters(read):
    record, plays = corpus_record()
    plays[PLACE] |= {"runs": 1, "rbi": 1, "scorers": [SINGLE.scorers[1]]}
    (game,) = read(record)
    assert [play[:2] for play in scoring(game)] == [("Runner Advance", 1), ("Single", 1)]
    assert game.doubts == ("No play says how a run scored in the top of the first.",)


def test_plays_that_stop_short_are_doubted(read):
    record, _ = corpus_record()
    record["play_by_play"] = {"1": record["play_by_play"]["1"]}
    (game,) = read(record)
    assert game.doubts == ("The plays do not add up to the final score.",)
    assert game.hits_by_inning(game.visitors) is None


def test_hits_by_inning(ballgame):
    hits = ballgame.hits_by_inning(ballgame.visitors)
    assert (len(hits), sum(hits)) == (9, ballgame.visitors.stats["team_hits"])


def espn_saying(text):
    summary = feeds.espn_baseball()
    results = [play for play in summary["plays"] if "text" in play]
    plays = (play for half in feeds.BASEBALL.halves for play in half.plays)
    for result, play in zip(results, plays, strict=True):
        result |= {"homeScore": play.score[0], "awayScore": play.score[1]}
    results[PLACE]["text"] = text
    return summary


@pytest.mark.parametrize(
    ("ending", "rbi", "cause", "fielder"),
    [
        (f" and {SECOND} scored.", 2, None, None),
        (f". {SECOND} scored on fielding error by center fielder {FIELDER}", 1, "Error", FIELDER),
        (f", {SECOND} scored on error, {BATTER} to second on error by shortstop {FIELDER}.",
         1, "Error", FIELDER),
        (f"; {SECOND} scored on a wild pitch.", 1, "Wild Pitch", None),
    ],
)  # fmt: skip
def test_several_runs_in_one_of_espns_plays(ending, rbi, cause, fielder, read):
    (game,) = read(espn_saying(f"{BATTER} singled to center, {FIRST} scored{ending}"))
    play = game.halves[0].plays[PLACE]
    assert (play.event, play.runs, play.scorers) == ("Single", 2, SINGLE.scorers)
    assert (play.rbi, play.second_event, play.erring_fielder) == (rbi, cause, fielder)


@pytest.mark.parametrize(
    ("text", "event", "is_bunt"),
    [
        (f"{SECOND} scored and {FIRST} stole home.", "Stolen Base Home", False),
        (f"{FIRST} scored and {SECOND} scored on a balk.", "Balk", False),
        (f"{BATTER} reached on bunt single, {FIRST} scored and {SECOND} scored.", "Single", True),
    ],
)
def test_espns_steals_balks_and_bunts(text, event, is_bunt, read):
    play = read(espn_saying(text))[0].halves[0].plays[PLACE]
    assert (play.event, play.runs, play.is_bunt) == (event, 2, is_bunt)


def test_espns_wild_pitch_is_the_named_pitchers(read):
    other = next(
        x.name for x in feeds.BASEBALL.players if x.home and x.pitched and x.name != SINGLE.pitcher
    )
    text = f"{FIRST} scored and {SECOND} scored on {other.split()[-1]} wild pitch."
    play = read(espn_saying(text))[0].halves[0].plays[PLACE]
    assert (play.event, play.pitcher, play.rbi) == ("Wild Pitch", other, 0)


def test_espns_running_score_saves_plays_whose_words_fall_short(read):
    (game,) = read(espn_saying(f"{BATTER} singled to center, {FIRST} scored, {SECOND} came in."))
    assert game.has_every_run and game.doubts


def test_a_wild_pitch_belongs_to_who_threw_it(read):
    feed = feeds.mlb_feed()
    turn = feed["liveData"]["plays"]["allPlays"][PLACE]
    reliever = feed["liveData"]["boxscore"]["teams"]["home"]["pitchers"][-1]
    turn["matchup"]["pitcher"] = {"id": reliever, "fullName": reliever}
    change = {"details": {"eventType": "pitching_substitution"}, "player": {"id": reliever}}
    turn["playEvents"] = [{}, change, {}]
    turn["runners"][0]["details"] |= {"event": "Wild Pitch", "playIndex": 0}
    turn["runners"][1]["details"] |= {"event": "Error", "playIndex": 2}
    wild, single = (play for play in read(feed)[0].halves[0].plays if play.runs)
    assert (wild.event, wild.pitcher) == ("Wild Pitch", SINGLE.pitcher)
    assert (single.pitcher, single.second_event, single.error_runs) == (reliever, "Error", 1)


def test_a_tie_is_read_and_has_no_winner(read):
    (game,) = read(feeds.mlb_tie())
    assert game.is_drawn and not game.doubts
    claims = d2t_jax.check([game], ["The Pike beat the Gulls 5-4."])[0]
    assert {x.text: x.verdict for x in claims}["beat"] == "contradicted"
