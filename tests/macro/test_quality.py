"""A floor under the bundled models' reports, on a fixed set of made-up games."""

import re
from statistics import fmean

import pytest

import d2t_jax as d2t
from d2t_jax.sports import sport_of
from d2t_jax.writing.guard import is_sound
from tests import made_up, made_up_mlb

GAMES = {
    "rotowire": lambda: [made_up.game(seed, per_side=8 + seed % 4) for seed in range(12)],
    "mlb": lambda: [made_up_mlb.game(seed) for seed in range(12)],
}


@pytest.fixture(scope="module", params=GAMES)
def reports(request):
    games = GAMES[request.param]()
    return games, d2t.load(request.param).generate(games)


def test_every_claim_is_supported_and_none_is_repeated(reports):
    games, summaries = reports
    found = d2t.check(games, [summary.text for summary in summaries])
    assert min(map(len, found)) >= 30
    assert [x for claims in found for x in claims if x.verdict != "supported" or x.repeated] == []


def test_the_independent_extractor_agrees(reports):
    games, summaries = reports
    scores = d2t.score(games, [summary.text for summary in summaries])
    assert scores["rg_precision"] >= 95 and scores["rg_count"] >= 25


def test_the_first_paragraph_gives_the_result(reports):
    for game, summary in zip(*reports, strict=True):
        opening = summary.text.partition("\n")[0]
        assert "-".join(str(team.stats[game.SCORE]) for team in game.teams) in opening
        assert all(team.name in opening for team in game.teams)


def test_each_planned_player_is_told_of_in_the_plans_order(reports):
    planned = told = 0
    for game, summary in zip(*reports, strict=True):
        written = [x for at, x in enumerate(summary.plan) if at not in summary.unwritten]
        for labels, text in zip(written, summary.text.split("\n\n"), strict=True):
            surnames = [x.name.split()[-1] for x in game.players if x.label in labels]
            planned, told = planned + len(surnames), told + sum(x in text for x in surnames)
        assert len(written) >= 0.5 * len(summary.plan)
    assert told >= 0.97 * planned > 0


def test_few_paragraphs_have_a_fixed_sentence(reports):
    _, summaries = reports
    shares = [len(x.plain_paragraphs) / (x.text.count("\n\n") + 1) for x in summaries]
    assert fmean(shares) <= 0.1


def test_the_text_is_whole_sentences_of_a_reports_length(reports):
    for summary in reports[1]:
        assert 120 <= len(summary.text.split()) <= 450
        assert not re.search(r"<| [,.)]|\b([a-z]+) \1\b|[^.]$", summary.text), summary.text


def test_the_generator_words_most_briefs_at_its_first_search(reports):
    """It fails if briefs no longer reach the generator in the form that it was trained on."""
    games, summaries = reports
    own = (sport_of(x).briefs(x, y.plan) for x, y in zip(games, summaries, strict=True))
    briefs = [[brief for paragraph in report for brief in paragraph] for report in own]
    writer = d2t.load(games[0].corpus).writer
    for chosen in ([report[0] for report in briefs], [x for report in briefs for x in report]):
        pairs = zip(chosen, writer(chosen), strict=True)
        assert fmean(any(is_sound(x, brief) for x in texts) for brief, texts in pairs) >= 0.75
