import pytest

from d2t_jax.sports import facts_of, sport_of
from d2t_jax.sports.baseball.ordinals import by_rule
from d2t_jax.writing.games.excerpts import excerpts


def kept(game, text, supported_only=True):
    (paragraphs,) = sport_of(game).paragraphs([game], [text], by_rule, join_nameless=True)
    found = (excerpts(facts_of(game), x, supported_only=supported_only) for x in paragraphs)
    return [excerpt for each in found for excerpt in each]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (
            "The Herons crushed the Foxes 118-107 at the Tidewater Arena. They travel next.",
            "The <WINNER> defeated the <LOSER> 118 - 107 .",
        ),
        ("Rookie Dario Quill had a season-high seven points.", "<PLAYER4> had seven points ."),
        ("Quill is back from injury. He also had four assists.", "<PLAYER4> had four assists ."),
        ("Quill kept his streak going, scoring seven points.", "<PLAYER4> scored seven points ."),
        ("Quill had seven points, his best this year.", "<PLAYER4> had seven points ."),
        ("Quill, who was ill, had seven points.", "<PLAYER4> had seven points ."),
        ("It snowed, and Quill had seven points.", "<PLAYER4> had seven points ."),
        ("Quill had seven points, four assists and nine steals.", "<PLAYER4> had seven points ."),
        ("Quill is averaging seven points.", None),
        ("Quill had nine points.", None),
    ],
)
def test_the_true_part_of_a_sentence_is_kept(game, text, first):
    assert next((excerpt.text for excerpt in kept(game, text)), None) == first


def test_a_second_sentence_is_learned_alone_after_a_pronoun_and_with_the_first(game):
    found = kept(game, "Quill had seven points. He also had four assists.")
    assert [(x.text, x.brief.continues, len(x.brief.facts)) for x in found] == [
        ("<PLAYER4> had seven points .", False, 1),
        ("<PLAYER4> had four assists .", False, 1),
        ("He also had four assists .", True, 1),
        ("<PLAYER4> had seven points . He also had four assists .", False, 2),
    ]


def test_without_the_filter_a_sentence_stays_whole_and_its_brief_holds_what_is_true(game):
    (excerpt,) = kept(game, "Quill had seven points and nine steals in Paris.", False)
    assert excerpt.text == "<PLAYER4> had seven points and nine steals in Paris ."
    assert [(fact.measure, fact.value) for fact in excerpt.brief.facts] == [("PTS", 7)]
