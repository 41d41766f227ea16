import pytest

from d2t_jax.data.games.gold import Paragraph, align
from d2t_jax.macro.systems.interface import Aligned
from d2t_jax.macro.systems.macro import Macro
from d2t_jax.sports.baseball.abridged import abridged


def test_every_scoring_play_keeps_its_batter_and_its_score(ballgame):
    scoring = [(half, play) for half in ballgame.halves for play in half.plays if play.runs]
    assert scoring
    for half, play in scoring:
        words = abridged(ballgame, (half.label,))
        assert f"<BATTER> {play.batter} <EVENT> {play.event}" in words
        assert f"<SCORE> {max(play.score)} - {min(play.score)}" in words


def test_it_is_far_shorter_than_the_papers(ballgame):
    plan = tuple((label,) for label in ballgame.labels)
    short, whole = (Macro(abridged=x).source(ballgame, plan) for x in (True, False))
    assert len(short.split()) < len(whole.split()) / 3
    assert all(f"<PLAYER> {player.name} " in short for player in ballgame.players)


def test_in_context_an_event_brings_its_outs_and_pitchers_and_a_plan_the_result(ballgame):
    half = next(half for half in ballgame.halves if half.runs)
    play = next(play for play in half.plays if play.runs)
    wanted = [f"<PLAYER> {play.pitcher} ", "<OUTS> ", "<RESULT> win", "<RESULT> loss"]
    plain, fuller = (
        Macro(abridged=True, in_context=x).source(ballgame, ((half.label,),)) for x in (False, True)
    )
    assert [cell for cell in wanted if cell in fuller] == wanted
    assert not [cell for cell in wanted if cell in plain]


def test_only_an_abridged_plan_can_be_put_in_context():
    with pytest.raises(ValueError, match="in_context needs abridged"):
        Macro(in_context=True)


def test_the_generator_need_not_learn_what_its_source_cannot_tell_it(ballgame):
    read, unread = ballgame.players[:2]
    told = align(ballgame, f"{read.name} played. {unread.name} did too. It rained.")
    paragraphs = [
        Paragraph((), align(ballgame, "What a night.")),
        Paragraph((read.label,), told),
        Paragraph((ballgame.home.label,), told[1:2]),
    ]
    aligned = Aligned(ballgame, paragraphs, target=(), gold=())
    system = Macro(abridged=True, supported_only=True)
    assert list(system.pairs(aligned)) == [
        (system.source(ballgame, ((read.label,),)), f"<P0> {read.name} played . It rained .")
    ]
    assert not list(system.pairs(aligned._replace(paragraphs=paragraphs[:1])))
