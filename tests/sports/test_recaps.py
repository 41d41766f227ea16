"""The recaps, as an editor would read them."""

import html
import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import d2t_jax as d2t
from d2t_jax.cli import main
from d2t_jax.facts.english import ORDINALS
from d2t_jax.facts.game_facts import key_of
from d2t_jax.sports.basketball.files.rotowire import parse_game
from d2t_jax.sports.recaps import story_of
from tests import made_up, made_up_feeds, made_up_mlb

CASES = Path(__file__).parent.parent / "cases"
RARE = CASES / "19-rare-games"
GENDERED = re.compile(r"\b(?:he|his|him|she|her)\b", re.IGNORECASE)


@pytest.fixture(scope="module")
def model():
    return d2t.load("recap")


@pytest.fixture(scope="module")
def recaps(model):
    """Each case's game and recap, by the file's name, and some made-up games' by number."""
    files = [*RARE.iterdir(), CASES / "16-garbled-sentence/box.csv", made_up_mlb.EXAMPLE]
    games = {path.name: d2t.read(path)[0] for path in files}
    games |= {seed: made_up.game(seed, per_side=6 + seed % 3) for seed in range(12)}
    games |= {12 + seed: made_up_mlb.game(seed) for seed in range(12)}
    written = model.generate(games.values())
    return {name: (game, x) for (name, game), x in zip(games.items(), written, strict=True)}


def lead(recap):
    """Returns the first sentence. The records of an upset may follow it in its paragraph."""
    return re.sub(r"(?<=\.) [^.]* improved to .*", "", recap.text.partition("\n")[0])


def test_every_claim_is_supported_and_none_is_repeated(recaps):
    games, written = zip(*recaps.values(), strict=True)
    for texts in ([x.text for x in written], [x.headline for x in written]):
        found = [x for claims in d2t.check(games, texts) for x in claims]
        assert len(found) > 2 * len(games)
        assert [x for x in found if x.verdict != "supported" or x.repeated] == []


def test_the_lead_is_one_sentence_with_the_winner_the_score_and_the_day(recaps):
    for game, recap in recaps.values():
        score = "-".join(str(team.stats[game.SCORE]) for team in game.teams)
        assert score in recap.headline and game.winner.name in recap.headline
        assert all(x in lead(recap) for x in (score, game.winner.full_name, game.weekday or ""))
        _, *others = re.split(r"(?<=[a-z]{3})\. ", lead(recap))
        assert all(re.search(r"%|3-pointers|reserves", x) for x in others)  # Rare team figures.
        if game.corpus == "rotowire":
            best = game.roster(game.winner)[0].stats["PTS"]
            scorers = [x.name for x in game.roster(game.winner) if x.stats.get("PTS") == best]
            assert any(name in lead(recap) for name in scorers)


@pytest.mark.parametrize(
    ("name", "news"),
    [
        ("mlb_perfect.json", "perfect game"),
        ("mlb_nohit.json", "no-hitter"),
        ("mlb_walkoff_slam.json", "walk-off grand slam"),
        ("mlb_rain.json", "shortened to five innings"),
        ("mlb_ghost.json", "walk-off two-run homer in the 11th"),
    ],
)
def test_what_is_rare_is_in_the_lead(name, news, recaps):
    assert news in lead(recaps[name][1])


def test_the_leads_play_comes_back_for_its_score_and_repeats_nothing(recaps):
    game, recap = recaps["mlb_game.json"]
    assert "Whitlow hit a" in lead(recap) and "double from Whitlow" in recap.text
    (again,) = d2t.check([game], [f"{lead(recap)} Whitlow doubled in the sixth."])
    assert [x.text for x in again if x.repeated] == ["doubled"]


def test_a_shutout_and_a_playoff_round_are_in_the_lead(model):
    (game,) = d2t.read(RARE / "mlb_nohit.json")
    players = [replace(x, stats={**x.stats, "p_h": 3}) if x.pitched else x for x in game.players]
    visitors = replace(game.visitors, stats={**game.visitors.stats, "team_hits": 3})
    setting = replace(game.setting, is_postseason=True, round="Harbor Series", game_number=2)
    game = replace(game, players=tuple(players), visitors=visitors, setting=setting)
    (recap,) = model.generate([game])
    assert "three-hit shutout" in lead(recap) and "in Game 2 of the Harbor Series" in lead(recap)
    assert {x.verdict for x in d2t.check([game], [recap.text])[0]} == {"supported"}


def test_runs_that_an_error_brought_are_told_by_their_scorers(model, tmp_path):
    record = made_up_mlb.example_record()
    (play,) = (x for x in record["play_by_play"]["1"]["top"] if x.get("runs"))
    play |= {"event": "Field Error", "rbi": 1}
    (recap,) = model.generate(d2t.read(made_up.write_json(tmp_path / "game.json", [record])))
    opening = recap.text.split("\n\n")[1]
    assert all(x in opening for x in ("an error", "Birchby", "Ibarrola"))
    assert "Okafor-Lane" not in opening


def test_a_run_without_an_rbi_is_not_credited_to_the_hit(model, tmp_path):
    record = made_up_mlb.example_record()
    next(x for x in record["play_by_play"]["1"]["top"] if x.get("runs"))["rbi"] = 0
    (recap,) = model.generate(d2t.read(made_up.write_json(tmp_path / "game.json", [record])))
    assert "2-0" in recap.text and "two-run single" not in recap.text


def test_like_plays_and_like_lines_share_a_sentence(model, recaps, record):
    assert re.search(r"singles \w+ Gus Tillery and Ivo Renwick", recaps["mlb_game.json"][1].text)
    game = parse_game(record)
    level = {"Jalen Okonkwo-Reyes", "Emeka Stroud"}
    players = [replace(x, stats={"PTS": 14}) if x.name in level else x for x in game.players]
    plan = [["Herons", "Foxes"], sorted(level)]
    (recap,) = model.generate([replace(game, players=tuple(players))], [plan])
    assert re.search(r"Stroud and Jalen Okonkwo-Reyes each \w+( with)? 14 points", recap.text)


def test_records_that_may_be_a_playoff_series_are_left_out(model, record):
    record["home_line"] |= {"TEAM-WINS": "3", "TEAM-LOSSES": "2"}
    record["vis_line"] |= {"TEAM-WINS": "2", "TEAM-LOSSES": "3"}
    assert not re.search(r"\b3-2\b", model.generate([parse_game(record)])[0].text)


def test_innings_come_in_order(recaps):
    for game, recap in recaps.values():
        named = re.findall(rf"in the ({'|'.join(ORDINALS)})\b", recap.text.partition("\n")[2])
        innings = [ORDINALS[word] for word in named] if game.corpus == "mlb" else []
        assert innings == sorted(innings)
    assert recaps["mlb_game.json"][1].text.count("in the ") > 3


def test_the_prose_is_whole_and_mostly_the_writers_own(recaps):
    for _, recap in recaps.values():
        assert 60 <= len(recap.text.split()) <= 350
        assert not re.search(r"<| [,.)]|\b([a-z]+) \1\b|[^.]$", recap.text), recap.text
        assert not re.search(r"\b[1-9] (?:points|rebounds|hits|runs)|\bone assist", recap.text)
    assert sum(len(recap.plain_paragraphs) for _, recap in recaps.values()) <= 4
    shapes = Counter(re.sub(r"[A-Z]\S*|\d+", "", lead(recap)) for _, recap in recaps.values())
    assert max(shapes.values()) <= len(recaps) / 4


def test_a_player_has_his_full_name_once_and_namesakes_are_kept_apart(recaps):
    text = recaps["held_to.csv"][1].text
    assert text.count("Avalon Young") == 1 and text.count("Young") > 1
    text = recaps["suffix.csv"][1].text
    assert text.count("Ashby") == text.count("Marcus Ashby Jr.") + text.count("Marcus Ashby Sr.")


@pytest.mark.parametrize(
    ("name", "surname"),
    [("Min Ho Thornquist", "Thornquist"), ("Marcus den Thornquist", "Den Thornquist")],
)
def test_a_name_of_three_words_is_given_once(name, surname, model, record):
    (recap,) = model.generate([parse_game(made_up.renamed(record, Marcus_Thornquist=name))])
    assert recap.text.count(name) == 1 and f"\n{surname} " in recap.text


def test_a_stars_turnovers_are_told_and_the_bench_is_named_once(model, game):
    def changed(player):
        if player.name == "Luka Perišić":
            return replace(player, stats={**player.stats, "TO": 9})
        is_a_reserve = player.name in ("Desmond Achterberg", "Teo Marangoz")
        return replace(player, position="") if is_a_reserve else player

    (recap,) = model.generate([replace(game, players=tuple(map(changed, game.players)))])
    assert re.search(r"Perišić[^.]*\. (He also|Perišić) committed nine", recap.text)
    assert recap.text.count("off the bench") == 1


def test_a_shortened_first_name_ends_no_sentence(model, record):
    game = parse_game(made_up.renamed(record, Marcus_Thornquist="Marc. Thornquist"))
    (recap,) = model.generate([game])
    assert lead(recap).startswith("Marc. Thornquist") and not recap.plain_paragraphs
    assert {x.verdict for x in d2t.check([game], [recap.text])[0]} == {"supported"}


def test_teams_are_named_whole_and_told_apart(recaps):
    assert not re.search(r"Port Avalon(?! Herons| Foxes)", recaps["one_city.csv"][1].text)
    assert not re.search(r"[Tt]he Wildcats", recaps["one_nickname.csv"][1].text)
    assert not re.search(r"Lady(?! Foxes)|(?<!Lady )Foxes", recaps["women.csv"][1].text)


@pytest.mark.parametrize(
    ("pronouns", "written"), [(None, set()), ("they", set()), ("she", {"she"}), ("he", {"he"})]
)
def test_pronouns_are_the_users_or_none(pronouns, written, model):
    (game,) = d2t.read(CASES / "15-womens-game/box.csv", pronouns=pronouns)
    (recap,) = model.generate([game])
    assert {word.lower() for word in GENDERED.findall(recap.text)} == written
    assert {x.verdict for x in d2t.check([game], [recap.text])[0]} == {"supported"}


def test_a_feed_gives_the_pronouns_and_the_periods_of_its_league(model, tmp_path):
    def written(slug):
        path = made_up.write_json(tmp_path / "feed.json", made_up_feeds.espn_basketball(slug))
        return model.generate(d2t.read(path))[0].text

    assert {x.lower() for x in GENDERED.findall(written("wnba"))} <= {"she", "her"}
    assert "quarter" in written("nba") and "quarter" not in written("mens-college-basketball")


def test_the_check_follows_she():
    folder = CASES / "15-womens-game"
    (claims,) = d2t.check(d2t.read(folder / "box.csv"), [(folder / "text.txt").read_text()])
    assert [(x.text, x.correct) for x in claims if x.verdict != "supported"] == [("7", "4")]


def test_other_games_in_the_batch_change_nothing(model, recaps):
    game, recap = recaps[3]
    assert model.generate([game]) == [recap]


def test_an_edited_plan_is_followed(model, game):
    (plan,) = model.plan([game])
    (recap,) = model.generate([game], [[plan[0], ["Hollis Grange", "Otis Vane"]]])
    first, second = recap.text.split("\n\n")
    assert "118-107" in first and "Hollis Grange" in second and "Otis Vane did not play" in second


@settings(max_examples=30)
@given(st.integers(0, 10_000), st.booleans(), st.randoms(use_true_random=False))
def test_no_plan_makes_a_story_tell_a_figure_twice(seed, is_baseball, chance):
    game = made_up_mlb.game(seed) if is_baseball else made_up.game(seed, 9)
    plan = [*story_of(game).planned(), *(tuple(chance.sample(game.labels, 2)) for _ in range(3))]
    chance.shuffle(plan)
    briefs = [x for paragraph in story_of(game, tuple(plan)).briefs() for x in paragraph]
    new = (x for brief in briefs if brief.topic != "again" for x in brief.facts)
    told = Counter(key_of(x) for x in new if x.measure != "period")
    assert max(told.values()) == 1


def test_the_command_writes_recaps_with_headlines_and_takes_their_plans(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(main, list(map(str, arguments))).stdout

    row = json.loads(run("generate", made_up.EXAMPLE, "--format=jsonl"))
    assert row["text"].startswith("Marcus Thornquist") and "Herons" in row["headline"]
    (plan := tmp_path / "plan.txt").write_text(run("plan", made_up.EXAMPLE))
    assert run("generate", made_up.EXAMPLE, "--plans", plan).strip() == row["text"]
    run("report", made_up.EXAMPLE, "--out", tmp_path / "page.html")
    shown = html.unescape(re.sub("<[^>]*>", "", (tmp_path / "page.html").read_text()))
    assert row["headline"] in shown


def season(tmp_path, results, skip=()):
    """Returns a file's games between two teams. The Herons win where `results` has a W."""
    records = []
    for number, result in enumerate(results, 1):
        record = made_up.example_record()
        if result == "L":
            record["home_name"], record["vis_name"] = record["vis_name"], record["home_name"]
            record = made_up.renamed(record, **{"Port_Avalon": "_", "Granite_Falls": "Port Avalon"})
            record = json.loads(json.dumps(record).replace('"_"', '"Granite Falls"'))
        wins = results[:number].count("W")
        for side in ("home", "vis"):
            own = wins if record[f"{side}_name"] == "Herons" else number - wins
            record[f"{side}_line"] |= {"TEAM-WINS": own, "TEAM-LOSSES": number - own}
            record[f"{side}_line"] = {
                k: x for k, x in record[f"{side}_line"].items() if k[5:] not in ("NAME", "CITY")
            }
        if number not in skip:
            records.append(record | {"day": f"01_{number:02}_26"})
    return d2t.read(made_up.write_json(tmp_path / "season.json", records))


def test_a_streak_is_told_and_checked_where_the_file_proves_it(model, tmp_path):
    game = season(tmp_path, "WLWWWW")[-1]
    assert re.search(r"fourth straight|four in a row|four straight", model.generate([game])[0].text)
    texts = [f"The Herons have won {count} in a row." for count in ("four", "five")]
    verdicts = [[x.verdict for x in claims] for claims in d2t.check([game] * 2, texts)]
    assert verdicts == [["supported"], ["contradicted"]]


@pytest.mark.parametrize("missing", [2, 4])
def test_a_gap_in_the_file_proves_no_streak(missing, model, tmp_path):
    game = season(tmp_path, "WLWWWW", skip=[missing])[-1]
    assert not re.search("straight|in a row", model.generate([game])[0].text)
    (claims,) = d2t.check([game], ["The Herons have won four in a row."])
    assert [x.verdict for x in claims] == ["unsupported"]


def test_a_season_high_needs_every_earlier_game(tmp_path):
    whole, holed = (season(tmp_path, "WWWWWW", skip)[-1] for skip in ([], [3]))
    assert dict(whole.history.earlier_highs)["Marcus Thornquist"] == 34
    assert holed.history.earlier_highs == ()
    lower = replace(whole.history, earlier_highs=(("Marcus Thornquist", 30),))
    higher = replace(whole.history, earlier_highs=(("Marcus Thornquist", 40),))
    games = [replace(whole, history=x) for x in (lower, higher)] + [holed]
    found = d2t.check(games, ["Marcus Thornquist scored a season-high 34 points."] * 3)
    assert [sorted({x.verdict for x in claims}) for claims in found] == [
        ["supported"],
        ["contradicted", "supported"],
        ["supported", "unsupported"],
    ]
