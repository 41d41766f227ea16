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
