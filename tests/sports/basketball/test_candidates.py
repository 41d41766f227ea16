import pytest

from d2t_jax.macro.candidates import as_candidates
from d2t_jax.sports import corpus_named, sport_of
from d2t_jax.sports.baseball.ordinals import by_rule
from d2t_jax.sports.basketball.verbalise import verbalise
from tests import made_up

candidates = corpus_named("rotowire").candidates


@pytest.mark.parametrize(("per_side", "count"), [(1, 8), (12, 184), (13, 212), (15, 212)])
def test_count(per_side, count):
    found = candidates(made_up.game(0, per_side))
    assert len(found) == len(set(found)) == count


def test_pairs_are_team_mates_with_the_higher_scorer_first(game):
    found = candidates(game)
    assert found[:4] == [(), ("Herons", "Foxes"), ("Herons",), ("Foxes",)]
    assert {("Marcus Thornquist", "Teo Marangoz"), ("Foxes", "Dario Quill")} <= set(found)
    assert not {("Teo Marangoz", "Marcus Thornquist"), ("Herons", "Dario Quill")} & set(found)


def test_a_plan_restated_in_candidates(game):
    plan = [("Foxes", "Herons"), ("Dario Quill", "Teo Marangoz", "Foxes"), ()]
    assert as_candidates(plan, candidates(game)) == [
        ("Herons", "Foxes"),
        ("Foxes", "Dario Quill"),
        ("Teo Marangoz",),
    ]


def test_the_papers_verbalisation(game):
    assert verbalise(game, game.visitors, for_planner=False) == (
        "<VIS> <TEAM> Foxes <CITY> Granite Falls <TEAM-RESULT> lost <TEAM-PTS> 107 "
        "<WINS-LOSSES> 22 19 <QTRS> 28 24 25 30 <TEAM-AST> 22 <3PT> 34 <TEAM-FG> 46 <TEAM-FT> 74 "
        "<TEAM-REB> 45 <TEAM-TO> 15"
    )
    assert verbalise(game, game.entities["Teo Marangoz"], for_planner=True).startswith(
        "<PLAYER> Teo Marangoz <TEAM> Port Avalon Herons <POS> G <RANK> WON-2 <MIN> 35 <PTS> 17 "
        "<FG> 6 14 43 "
    )
    assert "VIS-DIDNTPLAY <MIN> 0" in verbalise(game, game.entities["Otis Vane"], for_planner=False)


def test_the_planner_learns_nameless_sentences_as_the_authors_join_them(game):
    winner, loser = (team.name for team in game.teams)
    text = (
        f"The {winner} beat the {loser} . It was close . Dario Quill scored . "
        "He was good . It was loud ."
    )
    (paragraphs,) = sport_of(game).paragraphs([game], [text], by_rule)
    assert [len(x.plan) for x in paragraphs] == [2, 0, 1, 0, 0]
    target = sport_of(game).corpus.planner_target(game, paragraphs)
    assert target == ((winner, loser), ("Dario Quill",), ())
