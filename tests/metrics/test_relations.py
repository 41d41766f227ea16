import dataclasses

import pytest

import d2t_jax
from d2t_jax.macro.extraction.model import open_extractor
from d2t_jax.metrics.relations import Relation, passages
from d2t_jax.metrics.summaries import relation_scores


def labels(game, text, others=None):
    return {
        (name.entity, value.meaning): passage.true_types(name, value)
        for passage in passages(game, text, others or {})
        for name in passage.reading.names
        for value in passage.reading.values
    }


def test_a_pair_is_labelled_by_every_cell_that_holds_its_value(game):
    text = "Thornquist had 34 points and eight three-pointers against Pat Elsewhere."
    found = labels(game, text, {"Pat Elsewhere": False})
    assert found.pop(("Marcus Thornquist", "34")) == {"PLAYER-PTS"}
    assert "PLAYER-REB" in found.pop(("Marcus Thornquist", "8"))
    assert found == {("Pat Elsewhere", "34"): set(), ("Pat Elsewhere", "8"): set()}


def test_a_play_counts_only_in_the_inning_that_is_named(ballgame):
    text = "Peñaflor hit a two-run homer off Merriwell in the first."
    assert labels(ballgame, text) == {
        ("Andrés Peñaflor", "2"): {"P-BY-P-runs"},
        ("Andrés Peñaflor", "home_run"): {"P-BY-P-home_run"},
        ("Lucan Merriwell", "2"): {"P-BY-P-runs_pitcher"},
        ("Lucan Merriwell", "home_run"): {"P-BY-P-home_run_pitcher"},
    }
    assert not any(labels(ballgame, text.replace("first", "sixth")).values())


def test_duplicates_count_unless_they_are_dropped():
    a, b, c = (Relation("Quill", value, "PLAYER-PTS") for value in "123")
    gold, found = [[(a, True), (b, True)]], [[(a, True), (a, True), (c, False), (b, True)]]
    names = ("rg_count", "rg_precision", "cs_precision", "cs_recall", "co")
    kept, dropped = (relation_scores(gold, found, distinct=x) for x in (False, True))
    assert [kept[name] for name in names] == pytest.approx([3, 75, 50, 100, 50])
    assert [dropped[name] for name in names] == pytest.approx([2, *[200 / 3] * 2, 100, 200 / 3])


def test_the_extractor_reads_the_same_whatever_the_table_holds(game):
    text = "Marcus Thornquist had 8 assists and 5 rebounds."  # The table has the reverse.
    blank = dataclasses.replace(
        game, players=tuple(dataclasses.replace(p, stats={}) for p in game.players)
    )
    expected = [
        (Relation("Marcus Thornquist", n, f"PLAYER-{x}"), False)
        for n, x in (("8", "AST"), ("5", "REB"))
    ]
    assert open_extractor("rotowire")([game, blank], [text, text]) == [expected, expected]


@pytest.mark.parametrize("name", ["game", "ballgame"])
def test_the_template_is_found_true_tokenised_or_not(name, request):
    games = [request.getfixturevalue(name)]
    (summary,) = d2t_jax.load("template").generate(games)
    scores = d2t_jax.score(games, [summary.text])
    assert scores == d2t_jax.score(games, [summary.line])
    assert scores["rg_count"] > 30 and scores["rg_precision"] > 92


def test_a_text_with_no_relation_scores_nothing(game):
    assert not any(d2t_jax.score([game], [""]).values())
